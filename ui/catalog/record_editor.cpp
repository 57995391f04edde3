#include "ui/catalog/record_editor.h"

#include "catalog/model_records.h"
#include "core/memory_size.h"
#include "core/numbers.h"
#include "core/text.h"
#include "present/text/phrases.h"
#include "store/catalog/columns.h"
#include "store/catalog/edits.h"
#include "store/catalog/models.h"
#include "store/prices/list_facts.h"
#include "ui/catalog/record_list.h"
#include "ui/document.h"
#include "ui/forms/model_row.h"
#include "ui/widgets/plain_text.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QScrollArea>
#include <QVBoxLayout>

#include <QPushButton>
#include <algorithm>
#include <cmath>

namespace ridgepoint {

namespace {

/// Stands for the provider of a price that is typed in with a new accelerator.
const std::string unnamedProvider = "unnamed";

/// What a new record is ranked by comes first.
std::vector<std::string> formColumns(const std::string& name, const TextTable& table)
{
    const char* first = "";
    if (name == "accelerators")
        first = "name id platform memory_gb memory_bandwidth_gbs tflops_bf16 tflops_fp8 scaleup_oneway_gbs "
                "scaleup_topology scaleup_max_domain";
    else if (name == languageModelsTable)
        first = "name id layers hidden heads kv_heads head_dim ffn vocabulary max_context stored_precision";
    else if (name == itemModelsTable)
        first = "name id parameters forward_gflops_per_item item task";
    std::vector<std::string> columns = split(first, ' ');
    for (const std::string& column : table.columns) {
        if (column != "layer" && !isWorkedOut(name, column) && std::ranges::count(columns, column) == 0)
            columns.push_back(column);
    }
    return columns;
}

/// A copy is the user's own, and must not cite the original's source as its own.
RecordFields fieldsOfClone(const std::string& table, RecordFields fields)
{
    const std::string original = recordId(table, fields);
    for (const char* column : {"basis", "recalled_fields", "read_fields", "date", "price_date", "as_of", "date_kind",
                               "notes", "short_name", "aliases"})
        fields.erase(column);
    fields["source"] = "Custom values, based on " + original;
    for (const char* column : {"id", "name", "instance", "item"}) {
        if (const auto field = fields.find(column);
            field != fields.end() && (field->first != "item" || table == "purchase"))
            field->second += field->first == "id" ? "-copy" : " (copy)";
    }
    return fields;
}

void setTyped(QWidget* editor, const std::string& value)
{
    if (auto* choice = qobject_cast<QComboBox*>(editor))
        choice->setCurrentIndex(std::max(0, choice->findData(toQString(value))));
    else
        static_cast<QLineEdit*>(editor)->setText(toQString(value));
}

} // namespace

RecordEditor::RecordEditor(Document& document, std::string table, RecordFields fields, Purpose purpose, QWidget* parent)
    : QDialog(parent), m_document(document), m_key{std::move(table), {}}, m_before(std::move(fields)),
      m_purpose(purpose), m_form(new QFormLayout), m_problem(paragraph({}, TextStyle::Bad))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(purpose == Purpose::Change ? tr("Edit record") : tr("New record"));
    m_key.id = recordId(m_key.table, m_before);
    if (purpose == Purpose::Clone)
        m_before = fieldsOfClone(m_key.table, m_before);
    if (purpose == Purpose::Add && m_key.table == languageModelsTable)
        m_before = fieldsOf(ModelShape{});
    const bool needsPrice = m_key.table == "accelerators" && purpose != Purpose::Change;
    for (const std::string& column : formColumns(m_key.table, document.catalog()->tables().at(m_key.table))) {
        addEditor(m_editors, column, m_before[column]);
        if (needsPrice && column == "scaleup_max_domain")
            addPriceEditors();
    }
    linkEditors();

    auto* content = new QWidget;
    content->setLayout(m_form);
    auto* scroll = new QScrollArea;
    scroll->setWidget(content);
    scroll->setWidgetResizable(true);
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setFocusPolicy(Qt::NoFocus);
    auto* buttons = new QDialogButtonBox;
    buttons->addButton(makeButton(tr("Save"), ButtonStyle::Primary), QDialogButtonBox::AcceptRole);
    buttons->addButton(makeButton(tr("Cancel")), QDialogButtonBox::RejectRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &RecordEditor::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(scroll, 1);
    if (m_key.table == languageModelsTable)
        addModelTools();
    layout->addWidget(m_problem);
    layout->addWidget(buttons);
    m_problem->hide();
    resize(680, std::min(680, content->sizeHint().height() + 90));
}

void RecordEditor::addEditor(Editors& editors, const std::string& column, const std::string& value)
{
    const Catalog& catalog = *m_document.catalog();
    const CatalogColumn about = catalogColumn(column);
    std::vector<std::string> choices = about.choices;
    if (const auto referred = catalog.tables().find(referredTable(column)); referred != catalog.tables().end()) {
        for (size_t row = 0; row < referred->second.rows.size(); ++row)
            choices.emplace_back(referred->second.cell(row, "id"));
    }
    QWidget* editor = nullptr;
    if (choices.empty()) {
        auto* line = new QLineEdit(toQString(value));
        line->setPlaceholderText(toQString(about.help));
        line->setCursorPosition(0);
        connect(line, &QLineEdit::textEdited, m_problem, &QWidget::hide);
        editor = line;
    } else {
        auto* box = new QComboBox;
        if (std::ranges::count(choices, value) == 0)
            choices.insert(choices.begin(), value);
        for (const std::string& choice : choices)
            box->addItem(choice == unnamedProvider ? tr("Unnamed provider")
                                                   : toQString(catalogValueName(catalog, column, choice)),
                         toQString(choice));
        box->setCurrentIndex(box->findData(toQString(value)));
        editor = box;
    }
    editor->setAccessibleName(toQString(about.label));
    editor->setToolTip(plainTip(toQString(about.help)));
    editor->setEnabled(m_purpose != Purpose::Change || std::ranges::count(catalogKeyColumns(m_key.table), column) == 0);
    auto* label = new PlainLabel(toQString(about.label));
    label->setMinimumHeight(editor->sizeHint().height());
    m_form->addRow(label, editor);
    editors.emplace(column, editor);
}

RecordFields RecordEditor::typedFields(const Editors& editors)
{
    RecordFields fields;
    for (const auto& [column, editor] : editors) {
        const auto* choice = qobject_cast<QComboBox*>(editor);
        fields[column] =
            (choice ? choice->currentData().toString() : static_cast<QLineEdit*>(editor)->text()).toStdString();
    }
    return fields;
}

void RecordEditor::addPriceEditors()
{
    m_form->addRow(new PlainLabel(tr("Price for ranking"), TextStyle::Section));
    addEditor(m_priceEditors, "usd_per_hour", "");
    addEditor(m_priceEditors, "devices", "8");
    addEditor(m_priceEditors, "network_gbps", "");
    addEditor(m_priceEditors, "provider", unnamedProvider);
    static_cast<QLineEdit*>(m_priceEditors.at("usd_per_hour"))
        ->setPlaceholderText(tr("On-demand price for the whole instance. Without a price it is not ranked."));
    m_form->addRow(new PlainLabel(tr("Other specifications"), TextStyle::Section));
}

void RecordEditor::linkEditors()
{
    const auto line = [this](const char* column) {
        return m_editors.contains(column) ? qobject_cast<QLineEdit*>(m_editors.at(column)) : nullptr;
    };
    // Visible memory overrides the marketed size, so an old figure must not outlive a new size.
    if (line("memory_gb") && line("memory_visible_bytes"))
        connect(line("memory_gb"), &QLineEdit::textEdited, line("memory_visible_bytes"), &QLineEdit::clear);
    if (QLineEdit* id = line("id"); id && line("name") && m_purpose != Purpose::Change) {
        connect(line("name"), &QLineEdit::textEdited, id, [id](const QString& name) {
            if (!id->isModified())
                id->setText(toQString(idFromName(name.toStdString())));
        });
    }
}

void RecordEditor::focusColumn(const std::string& column)
{
    if (const auto editor = m_editors.find(column); editor != m_editors.end()) {
        editor->second->setFocus(Qt::TabFocusReason);
        findChild<QScrollArea*>()->ensureWidgetVisible(editor->second);
    }
}

CatalogChange RecordEditor::changeAsTyped() const
{
    CatalogStore& store = m_document.store();
    RecordFields fields = typedFields(m_editors);
    if (m_purpose == Purpose::Change) {
        std::erase_if(fields, [this](const auto& field) { return field.second == m_before.at(field.first); });
        return fields.empty() ? CatalogChange() : CatalogChange{changeRecord(store, m_key, fields)};
    }
    CatalogChange change{addRecord(store, m_key.table, fields, m_before)};
    RecordFields offer = typedFields(m_priceEditors);
    if (trimmed(offer["usd_per_hour"]).empty())
        return change;
    const std::string id = change.front().key.id;
    offer.insert({{"accelerator", id}, {"instance", offer["devices"] + "x " + id}, {"plan", "on-demand"}});
    change.push_back(addRecord(store, "offers", offer));
    if (!store.catalog()->provider(offer["provider"]))
        change.push_back(addRecord(store, "providers", {{"id", unnamedProvider}, {"name", "Unnamed provider"}}));
    return change;
}

void RecordEditor::reject()
{
    if (!m_document.isUpdatingCatalog())
        QDialog::reject();
}

void RecordEditor::accept()
{
    showProblemOf([this] {
        if (const CatalogChange change = changeAsTyped(); !change.empty()) {
            m_document.applyCatalogChange(change, m_purpose == Purpose::Change ? tr("Edit record") : tr("Add record"));
            m_key = change.front().key;
        }
        QDialog::accept();
    });
}

void RecordEditor::showProblemOf(const std::function<void()>& attempt)
{
    try {
        m_problem->hide();
        return attempt();
    } catch (const InputError& error) {
        // The catalog names a cell as "table "id", column"; the form knows it by its label.
        std::string place = error.place();
        const size_t comma = place.rfind(", ");
        const std::string column = comma == std::string::npos ? place : place.substr(comma + 2);
        if (m_editors.contains(column))
            place = catalogColumn(column).label;
        for (const auto& editor : m_editors) {
            if (catalogColumn(editor.first).label == place)
                focusColumn(editor.first);
        }
        const std::string message = InputError(error.file(), place, error.cause()).what();
        m_problem->setText(toQString(error.file().empty() ? asSentence(message) : message));
    } catch (const std::exception& error) {
        m_problem->setText(QString::fromUtf8(error.what()));
    }
    m_problem->show();
}

void RecordEditor::addModelTools()
{
    m_modelSize = paragraph({}, TextStyle::Muted);
    layout()->addWidget(m_modelSize);
    for (const auto& [column, editor] : m_editors) {
        if (auto* choice = qobject_cast<QComboBox*>(editor))
            connect(choice, &QComboBox::currentIndexChanged, this, &RecordEditor::showModelSize);
        else
            connect(static_cast<QLineEdit*>(editor), &QLineEdit::textChanged, this, &RecordEditor::showModelSize);
    }
    keepSharesOfLayers();
    showModelSize();
    if (m_purpose != Purpose::Add)
        return;
    QPushButton* open = makeButton(tr("Fill in from a config.json…"));
    open->setAutoDefault(false);
    m_form->insertRow(0, QString(), open);
    connect(open, &QPushButton::clicked, this, [this] {
        if (const QString path = chooseModelConfig(this); !path.isEmpty())
            useConfig(path.toStdString());
    });
}

/// The counts of layers with experts or a window follow that of all layers, in view, until the user types them.
void RecordEditor::keepSharesOfLayers()
{
    for (const char* column : {"expert_layers", "window_layers"}) {
        auto* some = static_cast<QLineEdit*>(m_editors.at(column));
        connect(static_cast<QLineEdit*>(m_editors.at("layers")), &QLineEdit::textEdited, some,
                [this, some, column](const QString& typed) {
                    const auto had = parseNumber(m_before[column]), of = parseNumber(m_before["layers"]);
                    if (const auto layers = parseTypedNumber(typed.toStdString());
                        layers && had && of && !some->isModified())
                        some->setText(toQString(exactNumber(std::ceil(*had * *layers / *of))));
                });
    }
}

void RecordEditor::useConfig(const std::string& path)
{
    showProblemOf([&] {
        m_before = modelOfConfig(path);
        for (const auto& [column, editor] : m_editors)
            setTyped(editor, m_before[column]);
        m_problem->setText(toQString(m_before["notes"]));
        m_problem->setVisible(!m_before["notes"].empty());
    });
}

void RecordEditor::showModelSize()
{
    try {
        const TextTable& table = m_document.catalog()->tables().at(m_key.table);
        const ModelShape shape = languageModelOf(recountedModel(m_before, storedFields(table, typedFields(m_editors))));
        m_modelSize->setText(toQString(sizeOfShape(shape) + " · " + formatBytes(shape.storedBytes) + " of weights · " +
                                       formatMemory(kvCacheBytes(shape, 1)) + " of KV cache per token"));
    } catch (const InputError& error) {
        const std::string place =
            m_editors.contains(error.place()) ? catalogColumn(error.place()).label : error.place();
        m_modelSize->setText(toQString("No size yet. " + asSentence(InputError("", place, error.cause()).what())));
    }
}

} // namespace ridgepoint
