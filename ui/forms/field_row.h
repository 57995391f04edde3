#pragma once

#include "scenario/fields/field.h"

#include <QWidget>

namespace ridgepoint {

class Document;
class FieldEditor;
class PlainLabel;

/// A label, an editor and any problem, bound both ways to one field of the document (of its current workload).
class FieldRow : public QWidget {
    Q_OBJECT
public:
    static constexpr int usualLabelWidth = 112;

    FieldRow(Document& document, const Field& field, bool withSlider = false, QWidget* parent = nullptr);
    ~FieldRow() override;

    const Field& field() const { return m_field; }
    /// Zero hides the label.
    void setLabelWidth(int width);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void commit(const FieldValue& value);
    void setProblem(const QString& problem);
    void load(bool evenIfUnchanged);
    void centerSlider();

    Document& m_document;
    const Field& m_field;
    bool m_hasSlider;
    bool m_committing = false;
    PlainLabel* m_label;
    FieldEditor* m_editor;
    PlainLabel* m_problem;
    std::optional<FieldValue> m_shown;
    std::shared_ptr<void> m_staleMark;
};

} // namespace ridgepoint
