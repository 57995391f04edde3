#pragma once

#include "store/catalog/store.h"

#include <QDialog>

class QFormLayout;

namespace ridgepoint {

class Document;
class PlainLabel;

/// A form for one record. Saving applies it to the document as one undoable step.
class RecordEditor : public QDialog {
public:
    enum class Purpose { Change, Add, Clone };

    RecordEditor(Document& document, std::string table, RecordFields fields, Purpose purpose, QWidget* parent);

    void focusColumn(const std::string& column);
    /// Of the record, once it is saved.
    const RecordKey& key() const { return m_key; }
    /// Stays open, and says why, when a field is not acceptable.
    void accept() override;
    void reject() override;

private:
    using Editors = std::map<std::string, QWidget*>;

    static RecordFields typedFields(const Editors& editors);
    void addEditor(Editors& editors, const std::string& column, const std::string& value);
    void addPriceEditors();
    void addModelTools();
    void useConfig(const std::string& path);
    void keepSharesOfLayers();
    void showModelSize();
    void linkEditors();
    void showProblemOf(const std::function<void()>& attempt);
    CatalogChange changeAsTyped() const;

    Document& m_document;
    RecordKey m_key;
    RecordFields m_before;
    Purpose m_purpose;
    QFormLayout* m_form;
    Editors m_editors;
    Editors m_priceEditors;
    PlainLabel* m_problem;
    PlainLabel* m_modelSize = nullptr;
};

} // namespace ridgepoint
