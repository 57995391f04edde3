#include "ui/fit/fit_page.h"

#include "core/numbers.h"
#include "present/fit/fit_tables.h"
#include "store/catalog/edits.h"
#include "ui/document.h"
#include "ui/widgets/card.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/searchable_box.h"
#include "ui/widgets/table_view.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QTabWidget>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace ridgepoint {
namespace {

template <class Widget>
Widget* addLabeled(QHBoxLayout* row, const QString& name, Widget* widget)
{
    auto* label = new QLabel(name);
    label->setBuddy(widget);
    widget->setAccessibleName(name);
    row->addWidget(label);
    row->addWidget(widget);
    row->addSpacing(8);
    return widget;
}

QSpinBox* makeFitNumber(int least, int most, const QString& suffix = {})
{
    auto* box = new QSpinBox;
    box->setRange(least, most);
    box->setSuffix(suffix);
    box->setGroupSeparatorShown(true);
    box->setKeyboardTracking(false);
    return box;
}

/// Keeps the choice where it is still listed.
template <class Records>
void listFitChoices(QComboBox* box, const Records& records, const QString& first, auto recordOf)
{
    const QSignalBlocker quiet(box);
    const QVariant chosen = box->count() > 0 ? box->currentData() : first;
    box->clear();
    for (const auto& each : records)
        box->addItem(toQString(recordOf(each).name), toQString(recordOf(each).id));
    box->setCurrentIndex(std::max(0, box->findData(chosen)));
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
}

QWidget* fitTab(QHBoxLayout* choices, const std::vector<QWidget*>& lines, TableView* table)
{
    table->setSelectionBehavior(QAbstractItemView::SelectItems);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    auto* card = new Card;
    card->body()->addLayout(choices);
    for (QWidget* line : lines)
        card->body()->addWidget(line);
    card->body()->addWidget(table, 1);
    return card;
}

/// The record of the chip that it is like, with its own figures.
RecordFields recordOfDevice(const Catalog& catalog, const FitDevice& device)
{
    const CatalogTables& tables = catalog.tables();
    RecordFields fields =
        recordFields(tables.at("accelerators"), findRecord(tables, {"accelerators", device.like}).value_or(0));
    const Accelerator& chip = device.chip;
    fields["id"] = chip.id;
    fields["name"] = chip.name;
    fields["short_name"] = chip.shortName;
    fields["year"] = std::to_string(chip.year);
    fields["memory_gb"] = exactNumber(chip.marketedMemory / units::gigabyte);
    fields["memory_visible_bytes"] = exactNumber(chip.memory / units::byte);
    fields["memory_bandwidth_gbs"] = exactNumber(chip.memoryBandwidth / units::gigabytePerSecond);
    fields["tdp_w"] = chip.power ? exactNumber(*chip.power / units::watt) : "";
    fields["source"] = chip.provenance.source;
    fields["notes"] = chip.provenance.notes;
    constexpr std::array rates{"tflops_fp32", "tflops_tf32", "tflops_bf16", "tflops_fp16",
                               "tflops_fp8",  "tops_int8",   "tflops_fp4"};
    for (size_t i = 0; i < rates.size(); ++i) {
        const double rate = roundToDigits(chip.peakRates[i] / units::teraflopPerSecond, 6);
        fields[rates[i]] = rate > 0 ? exactNumber(rate) : "";
    }
    return fields;
}

} // namespace

FitPage::FitPage(Document& document, std::function<void(Scenario)> openScenario)
    : m_document(document), m_openScenario(std::move(openScenario)), m_tabs(new QTabWidget),
      m_context(makeFitNumber(16, 1 << 24, tr(" tokens"))),
      m_makeScenario(makeButton(tr("Price this as a scenario"), ButtonStyle::Primary)), m_note(paragraph())
{
    m_context->setSingleStep(1024);
    m_context->setValue(usualFitContext);
    m_context->setToolTip(plainTip(tr("The length of each request: prompt plus response.")));
    m_tabs->setDocumentMode(true);
    m_tabs->addTab(makeModelsTab(), tr("Models on my devices"));
    m_tabs->addTab(makeDevicesTab(), tr("Devices for a model"));

    auto* top = new QHBoxLayout;
    top->addWidget(new PlainLabel(tr("What fits"), TextStyle::Title));
    top->addStretch(1);
    addLabeled(top, tr("Context"), m_context);
    m_note->setMinimumHeight(3 * fontMetrics().lineSpacing());
    auto* bottom = new QHBoxLayout;
    bottom->addWidget(m_note, 1);
    bottom->addWidget(m_makeScenario);
    auto* page = new QVBoxLayout(this);
    page->addLayout(top);
    page->addWidget(m_tabs, 1);
    page->addLayout(bottom);

    connect(m_device, &QComboBox::currentIndexChanged, this, &FitPage::chooseDevice);
    for (QComboBox* box : {m_formats, m_model})
        connect(box, &QComboBox::currentIndexChanged, this, &FitPage::refresh);
    for (QSpinBox* box : {m_count, m_memory, m_context})
        connect(box, &QSpinBox::valueChanged, this, &FitPage::refresh);
    for (TableView* table : {m_models, m_devices}) {
        connect(table, &TableView::cellActivated, this, &FitPage::makeScenario);
        connect(table->selectionModel(), &QItemSelectionModel::currentChanged, this, &FitPage::showCurrentCell);
    }
    connect(m_tabs, &QTabWidget::currentChanged, this, &FitPage::refresh);
    connect(m_makeScenario, &QPushButton::clicked, this,
            [this] { makeScenario(shownTable()->currentTableRow(), shownTable()->currentIndex().column()); });
    connect(&document, &Document::catalogChanged, this, &FitPage::listCatalog);
    listCatalog();
}

QWidget* FitPage::makeModelsTab()
{
    auto* row = new QHBoxLayout;
    m_device = addLabeled(row, tr("Device"), makeSearchableBox());
    m_memory = addLabeled(row, tr("Memory"), makeFitNumber(1, mostFitMemoryGb, tr(" GB")));
    m_memory->setToolTip(plainTip(tr("Per device. Change it if your Mac or card has more or less.")));
    m_count = addLabeled(row, tr("Quantity"), makeFitNumber(1, mostFitDevices));
    m_formats = addLabeled(row, tr("Weights"), new QComboBox);
    for (const EnumName& formats : enumNames<FormatSet>)
        m_formats->addItem(toQString(formats.label));
    m_models = new TableView(tr("Models that fit"));
    auto* words = new QLineEdit;
    words->setAccessibleName(tr("Filter the models"));
    words->setPlaceholderText(tr("Filter, e.g., Qwen 32B"));
    words->setClearButtonEnabled(true);
    connect(words, &QLineEdit::textChanged, m_models, &TableView::setFilter);
    row->addWidget(words, 1);
    m_headline = paragraph({}, TextStyle::Heading);
    m_legend = paragraph({}, TextStyle::Small);
    return fitTab(row, {m_headline, m_legend}, m_models);
}

QWidget* FitPage::makeDevicesTab()
{
    auto* row = new QHBoxLayout;
    m_model = addLabeled(row, tr("Model"), makeSearchableBox());
    row->addStretch(1);
    m_devices = new TableView(tr("Minimum devices"));
    m_devicesLegend = paragraph({}, TextStyle::Small);
    return fitTab(row, {m_devicesLegend}, m_devices);
}

void FitPage::listCatalog()
{
    const QVariant device = m_device->currentData();
    m_catalog = m_document.catalog();
    m_choices = fitDevices(*m_catalog);
    std::ranges::sort(m_choices, {}, [](const FitDevice& each) { return each.chip.name; });
    listFitChoices(
        m_device, m_choices, "rtx-4090", [](const FitDevice& each) -> const auto& { return each.chip; });
    listFitChoices(m_model, m_catalog->languageModels(), "meta-llama/Llama-3.3-70B-Instruct", std::identity());
    m_device->currentData() == device ? refresh() : chooseDevice();
}

void FitPage::chooseDevice()
{
    if (m_device->currentIndex() >= 0) {
        const Accelerator& chip = m_choices[m_device->currentIndex()].chip;
        const QSignalBlocker quietMemory(m_memory), quietFormats(m_formats);
        m_memory->setValue(static_cast<int>(std::lround(chip.marketedMemory / units::gigabyte)));
        m_formats->setCurrentIndex(static_cast<int>(formatsToShow(*m_catalog, chip)));
    }
    refresh();
}

void FitPage::refresh()
{
    if (m_device->currentIndex() >= 0 && m_model->currentIndex() >= 0)
        shownTable() == m_models ? showModels() : showDevices();
    showCurrentCell();
}

void FitPage::showModels()
{
    m_shown = m_choices[m_device->currentIndex()];
    if (m_memory->value() != std::lround(m_shown.chip.marketedMemory / units::gigabyte))
        m_shown = withMemory(m_shown, m_memory->value() * units::gigabyte);
    m_grid = fitGrid(*m_catalog, m_shown.chip, m_count->value(), m_catalog->languageModels(),
                     static_cast<FormatSet>(m_formats->currentIndex()), m_context->value());
    m_headline->setText(toQString(fitHeadline(m_shown.chip, m_count->value(), m_grid)));
    m_models->setTable(fitGridTable(m_shown.chip, m_count->value(), m_grid));
    m_legend->setText(toQString(m_models->table().note));
}

void FitPage::showDevices()
{
    const ModelShape& model = m_catalog->languageModels()[m_model->currentIndex()];
    const int tokens = model.maxContext > 0 ? std::min(model.maxContext, m_context->value()) : m_context->value();
    m_uses = usesOf(*m_catalog, model, usualWeightChoices(model), tokens);
    m_least = leastDevices(*m_catalog, m_uses);
    m_devices->setTable(leastDevicesTable(model, m_uses, m_least));
    m_devicesLegend->setText(toQString(m_devices->table().note));
}

TableView* FitPage::shownTable() const
{
    return m_tabs->currentIndex() == 0 ? m_models : m_devices;
}

int FitPage::choiceAt(int row, int column) const
{
    const bool ofModels = shownTable() == m_models;
    if (row < 0 || row >= (ofModels ? std::ssize(m_grid.rows) : std::ssize(m_least)))
        return -1;
    const int own = column - static_cast<int>(fitGridLeadColumns);
    for (int choice = 0; choice < (ofModels ? std::ssize(m_grid.formats) : std::ssize(m_uses)); ++choice) {
        const bool runs = ofModels
                              ? (own < 0 ? m_grid.rows[row][choice].fits() : m_grid.rows[row][choice].maxContext > 0)
                              : m_least[row].counts[choice] > 0;
        if (runs && (own < 0 || own == choice))
            return choice;
    }
    return -1;
}

void FitPage::showCurrentCell()
{
    const Table& table = shownTable()->table();
    const int row = shownTable()->currentTableRow();
    const int column = shownTable()->currentIndex().column();
    const int choice = choiceAt(row, column);
    const size_t described = choice >= 0 ? fitGridLeadColumns + choice : column;
    const std::string about = row >= 0 && row < std::ssize(table.rows) && described < table.columns.size()
                                  ? table.rows[row][described].tip
                                  : "";
    m_note->setText(about.empty() ? tr("Select a cell for details. Double-click it to price it.") : toQString(about));
    m_makeScenario->setEnabled(choice >= 0);
}

void FitPage::makeScenario(int row, int column)
{
    const int choice = choiceAt(row, column);
    if (choice < 0)
        return;
    if (shownTable() == m_devices)
        return m_openScenario(
            scenarioOfFit(*m_catalog, m_uses[choice].job, *m_least[row].chip, m_least[row].counts[choice], false));
    const FitDevice device = m_shown;
    Scenario scenario = scenarioOfFit(*m_catalog, m_grid.rows[row][choice].job, device.chip, m_count->value(), true);
    try {
        if (!m_catalog->accelerator(device.chip.id))
            m_document.applyCatalogChange(
                {addRecord(m_document.store(), "accelerators", recordOfDevice(*m_catalog, device))},
                tr("Add my device"));
    } catch (const std::exception& error) {
        return showProblem(this, tr("Your device could not be added to the catalog."), error.what());
    }
    m_openScenario(std::move(scenario));
}

} // namespace ridgepoint
