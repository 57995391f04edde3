#include "ui/meeting/variant_editor.h"

#include "analysis/sweep.h"
#include "core/numbers.h"
#include "models/presets.h"
#include "present/meeting/variants.h"
#include "ui/document.h"
#include "ui/forms/field_editor.h"
#include "ui/widgets/flow_layout.h"
#include "ui/widgets/picker.h"
#include "ui/widgets/plain_text.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPushButton>

#include <algorithm>

namespace ridgepoint {

VariantEditor::VariantEditor(Document& document)
    : m_document(document), m_name(new QLineEdit), m_rowLayout(new QVBoxLayout),
      m_add(makeButton(tr("+ Change an input…"), ButtonStyle::Link))
{
    m_name->setAccessibleName(tr("Variant name"));
    m_name->setMaxLength(200);
    m_rowLayout->setSpacing(10);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(10);
    layout->addWidget(m_name);
    layout->addLayout(m_rowLayout);
    layout->addWidget(m_add);
    connect(m_name, &QLineEdit::textEdited, this, &VariantEditor::rename);
    connect(m_name, &QLineEdit::editingFinished, this, [this] {
        m_document.endEdit();
        if (m_index < m_document.scenario().variants.size())
            m_name->setText(toQString(variant().name));
    });
    connect(m_add, &QPushButton::clicked, this, &VariantEditor::pickInput);
    connect(&document, &Document::catalogChanged, this, [this] { m_built.clear(); });
}

const Variant& VariantEditor::variant() const
{
    return m_document.scenario().variants[m_index];
}

void VariantEditor::showVariant(size_t index)
{
    m_index = index;
    if (m_name->text().trimmed() != toQString(variant().name)) {
        m_name->setText(toQString(variant().name));
        m_name->setCursorPosition(0);
    }
    std::vector<std::string> wanted{std::to_string(index), std::to_string(m_document.workload())};
    for (const auto& change : variant().changes)
        wanted.push_back(change.first);
    for (const auto& [workload, model] : variant().models)
        wanted.push_back(std::to_string(workload) + model.name);
    if (wanted != std::exchange(m_built, wanted))
        rebuildRows();
    for (auto& [path, row] : m_rows) {
        if (const auto input = inputAt(m_document.scenario(), path))
            loadRow(*input, row);
    }
}

void VariantEditor::editVariant(const QString& undoText, const std::function<void(Variant&)>& change,
                                const QString& mergeKey)
{
    if (m_index < m_document.scenario().variants.size())
        m_document.edit(
            undoText, [&](Scenario& scenario) { change(scenario.variants[m_index]); }, mergeKey);
}

void VariantEditor::rename()
{
    const std::string name = m_name->text().trimmed().toStdString();
    if (!name.empty() && !findVariant(m_document.scenario(), name))
        m_document.edit(
            tr("Rename a variant"), [&](Scenario& scenario) { renameVariant(scenario, m_index, name); },
            "variant name");
}

void VariantEditor::pickInput()
{
    const Scenario& scenario = m_document.scenario();
    const size_t workload = m_document.workload();
    std::vector<PickerItem> items;
    for (const Input& input : variableInputs(scenario, workload)) {
        if (!variant().changes.contains(input.path()))
            items.push_back({input.path(), toQString(input.field->label), toQString(input.field->section)});
    }
    if (isLanguageModel(scenario.workloads[workload].job.kind))
        items.insert(items.begin() + 1, {"model", tr("Model"), items.front().detail});
    showPicker(m_add, tr("Which input changes?"), std::move(items), [this](const std::string& path) {
        const auto input = inputAt(m_document.scenario(), path);
        if (!input) {
            pickModel();
            return;
        }
        editVariant(tr("Change a variant"),
                    [&](Variant& changed) { changed.changes[path] = input->get(m_document.scenario()); });
        if (const auto row = m_rows.find(path); row != m_rows.end())
            row->second.editor->setFocus(Qt::TabFocusReason);
    });
}

void VariantEditor::pickModel()
{
    std::vector<PickerItem> items;
    for (const ModelShape& preset : m_document.catalog()->languageModels())
        items.push_back({preset.id, toQString(preset.name), toQString(formatCompact(preset.parameters))});
    showPicker(m_add, tr("Search the models"), std::move(items), [this](const std::string& id) {
        if (const ModelShape* model = findPreset(id, *m_document.catalog()))
            editVariant(tr("Change a variant's model"),
                        [&](Variant& changed) { changed.models[m_document.workload()] = *model; });
    });
}

void VariantEditor::rebuildRows()
{
    discardWidgets(*m_rowLayout);
    m_rows.clear();
    const Scenario& scenario = m_document.scenario();
    for (const auto& [workload, model] : variant().models) {
        QVBoxLayout* frame = addFrame(tr("Model"), [index = workload](Variant& v) { v.models.erase(index); });
        frame->addWidget(paragraph(toQString(model.name)));
        frame->addWidget(paragraph(tr("Base scenario: %1").arg(toQString(scenario.workloads[workload].job.model.name)),
                                   TextStyle::Small));
    }
    for (const auto& change : variant().changes) {
        if (const auto input = inputAt(scenario, change.first))
            addInputRow(*input);
    }
}

QVBoxLayout* VariantEditor::addFrame(const QString& title, const std::function<void(Variant&)>& takeBack)
{
    auto* label = new PlainLabel(title, TextStyle::Strong);
    label->setElided(true);
    QPushButton* remove = makeButton(tr("Remove"), ButtonStyle::Link);
    remove->setAccessibleName(tr("Remove the change to %1").arg(title));
    connect(remove, &QPushButton::clicked, this, [this, takeBack] { editVariant(tr("Change a variant"), takeBack); });
    auto* heading = new QHBoxLayout;
    heading->addWidget(label, 1);
    heading->addWidget(remove);
    auto* frame = new QWidget;
    auto* layout = new QVBoxLayout(frame);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addLayout(heading);
    m_rowLayout->addWidget(frame);
    return layout;
}

void VariantEditor::addInputRow(const Input& input)
{
    const std::string path = input.path();
    const std::optional<Sweep> span = sweepOf(m_document.scenario(), input);
    QVBoxLayout* frame = addFrame(toQString(inputTitle(m_document.scenario(), input, m_document.workload())),
                                  [path](Variant& changed) { changed.changes.erase(path); });
    const Row& row = m_rows[path] = {FieldEditor::create(*input.field, m_document.catalog(), span.has_value()),
                                     paragraph({}, TextStyle::Small)};
    if (span)
        row.editor->setSpan(*span);
    frame->addWidget(row.editor);
    frame->addWidget(row.note);
    connect(row.editor, &FieldEditor::finished, &m_document, &Document::endEdit);
    connect(row.editor, &FieldEditor::rejected, row.note, [note = row.note](const QString& problem) {
        note->setText(problem);
        note->setTextStyle(TextStyle::Bad);
    });
    connect(row.editor, &FieldEditor::edited, this, [this, input, path](const FieldValue& value) {
        if (!m_rows.contains(path))
            return;
        m_rows[path].shown = value;
        editVariant(
            tr("Change a variant"), [&](Variant& changed) { changed.changes[path] = value; },
            toQString("variant " + path));
        loadRow(input, m_rows[path]);
    });
}

void VariantEditor::loadRow(const Input& input, Row& row)
{
    const FieldValue& value = variant().changes.at(input.path());
    if (value != std::exchange(row.shown, value))
        row.editor->setValue(value);
    const std::string entered = formatFieldValue(*input.field, input.get(m_document.scenario()), *m_document.catalog());
    row.note->setText(tr("Base scenario: %1").arg(toQString(entered)));
    row.note->setTextStyle(TextStyle::Small);
}

} // namespace ridgepoint
