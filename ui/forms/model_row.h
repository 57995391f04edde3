#pragma once

#include <QWidget>

class QComboBox;

namespace ridgepoint {

class Document;
struct ModelShape;
class PlainLabel;

/// Picks the selected workload's model: a preset, a config.json or a typed shape. Hidden for kinds without one.
class ModelRow : public QWidget {
public:
    explicit ModelRow(Document& document);

    /// Call it once the row is in a layout; it then follows the document.
    void refresh();

private:
    void pickLanguageModel();
    void pickItemModel();
    void openConfig();
    void typeShape();

    Document& m_document;
    QComboBox* m_box;
    PlainLabel* m_note;
};

/// Whether the file is a model's configuration rather than a scenario.
bool isModelConfig(const QString& path);
/// Gives the selected workload that model, or adds a workload when that one runs no language model. Shows problems.
void useModelConfig(Document& document, const QString& path, QWidget* parent);

/// Empty when the user cancels.
QString chooseModelConfig(QWidget* parent);
/// "671B parameters, 37.6B active"
std::string sizeOfShape(const ModelShape& shape);

} // namespace ridgepoint
