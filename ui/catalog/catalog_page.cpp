#include "ui/catalog/catalog_page.h"

#include "core/numbers.h"
#include "core/text.h"
#include "ui/catalog/catalog_commands.h"
#include "ui/catalog/record_charts.h"
#include "ui/catalog/record_list.h"
#include "ui/catalog/record_panel.h"
#include "ui/document.h"
#include "ui/widgets/live_view.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/table_view.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QShortcut>
#include <QSplitter>
#include <QTabBar>
#include <QVBoxLayout>

#include <set>

namespace ridgepoint {

namespace {

struct CatalogTab {
    const char* table;
    const char* title;
    std::array<std::string_view, 2> facets; ///< Columns to filter by.
};

constexpr auto catalogTabs = std::to_array<CatalogTab>({{"accelerators", "Accelerators", {"platform", "class"}},
                                                        {"offers", "Offers", {"provider", "plan"}},
                                                        {"api_prices", "APIs", {"provider", "model"}},
                                                        {"purchase", "Purchases", {"condition"}},
                                                        {"price_history", "History", {"accelerator", "series"}},
                                                        {"providers", "Providers", {}},
                                                        {"language_models", "LLMs", {}},
                                                        {"other_models", "Other models", {"task"}},
                                                        {"compatibility", "Compatibility", {"platform", "software"}},
                                                        {"platforms", "Platforms", {}},
                                                        {"operating", "Operating costs", {"metric"}},
                                                        {"spot_interruptions", "Interruptions", {}},
                                                        {"imports", "Imports", {}}});

} // namespace

CatalogPage::CatalogPage(Document& document)
    : m_document(document), m_tabs(new QTabBar), m_search(new QLineEdit), m_facets{new QComboBox, new QComboBox},
      m_filter(new QComboBox), m_add(makeButton(tr("Add…"))), m_count(new PlainLabel({}, TextStyle::Muted)),
      m_table(new TableView(tr("Catalog records"))),
      m_panel(new RecordPanel(document, [this](const RecordKey& key) { showRecord(key); })),
      m_charts(new RecordCharts(document)), m_selectionView(new LiveView(this, [this] { showSelection(); }))
{
    auto* upper = new QWidget;
    auto* row = new QHBoxLayout(upper);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(12);
    row->addWidget(makeListCard(), 1);
    row->addWidget(m_panel);
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(12);
    splitter->addWidget(upper);
    splitter->addWidget(m_charts);
    splitter->setSizes({500, 500});
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(12, 8, 12, 12);
    layout->addLayout(makeTopRow());
    layout->addWidget(splitter, 1);

    connect(m_tabs, &QTabBar::currentChanged, this, [this] {
        clearFilters();
        m_selectedId.clear();
        reload();
    });
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (const std::vector<size_t> rows = m_table->selectedTableRows(); !rows.empty())
            m_selectedId = m_list->key(rows.front()).id;
        m_selectionView->invalidate();
    });
    connect(m_table, &TableView::cellActivated, this, [this] {
        showSelection();
        m_panel->openEditor(RecordEditor::Purpose::Change);
    });
    connect(new QShortcut(QKeySequence::Find, this), &QShortcut::activated, m_search,
            [this] { m_search->setFocus(Qt::ShortcutFocusReason); });
    connect(&document, &Document::catalogChanged, this, &CatalogPage::reload);
    m_selectionView->follow(&document, &Document::resultsChanged)->follow(&document, &Document::optionSelected);
    reload();
}

QLayout* CatalogPage::makeTopRow()
{
    m_tabs->setAccessibleName(tr("Catalog tables"));
    m_tabs->setExpanding(false);
    m_tabs->setDrawBase(false);
    for (const CatalogTab& tab : catalogTabs)
        m_tabs->addTab(tr(tab.title));
    auto* row = new QHBoxLayout;
    row->addWidget(m_tabs, 1);
    for (const auto& command : {std::pair{tr("Import…"), &chooseFileToImport},
                                {tr("Refresh…"), &startRefresh},
                                {tr("Export…"), &chooseFileToExport}}) {
        QPushButton* button = makeButton(command.first);
        connect(button, &QPushButton::clicked, this, [this, run = command.second] { run(m_document, window()); });
        row->addWidget(button);
    }
    return row;
}

QWidget* CatalogPage::makeListCard()
{
    m_search->setAccessibleName(tr("Search the catalog"));
    m_search->setPlaceholderText(tr("Search"));
    m_search->setClearButtonEnabled(true);
    m_filter->setAccessibleName(tr("Records shown"));
    for (const EnumName& name : enumNames<RecordFilter>)
        m_filter->addItem(toQString(name.label));
    auto* tools = new QHBoxLayout;
    tools->addWidget(m_search, 2);
    for (QComboBox* box : {m_facets[0], m_facets[1], m_filter}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMinimumContentsLength(6);
        box->setMaximumWidth(220);
        tools->addWidget(box, 2);
    }
    tools->addWidget(m_count);
    tools->addWidget(m_add);
    connect(m_search, &QLineEdit::textChanged, this, &CatalogPage::applyFilters);
    for (QComboBox* facet : m_facets)
        connect(facet, &QComboBox::currentIndexChanged, this, &CatalogPage::applyFilters);
    connect(m_filter, &QComboBox::currentIndexChanged, this, &CatalogPage::reload);
    connect(m_add, &QPushButton::clicked, this, [this] {
        showSelection();
        m_panel->openEditor(RecordEditor::Purpose::Add);
    });
    auto* card = new Card;
    card->body()->addLayout(tools);
    card->body()->addWidget(m_table, 1);
    return card;
}

void CatalogPage::clearFilters()
{
    const QSignalBlocker quietSearch(m_search);
    m_search->clear();
    for (QComboBox* box : {m_facets[0], m_facets[1], m_filter}) {
        const QSignalBlocker quiet(box);
        box->setCurrentIndex(0);
    }
}

void CatalogPage::reload()
{
    const std::string name = catalogTabs[m_tabs->currentIndex()].table;
    const int scrolled = m_list && m_list->name() == name ? m_table->verticalScrollBar()->value() : 0;
    try {
        const bool hidden = m_filter->currentIndex() == static_cast<int>(RecordFilter::Hidden);
        m_list = std::make_shared<const RecordList>(m_document.catalog(), m_document.store(), name, hidden);
    } catch (const std::exception& error) {
        return showProblem(this, tr("The catalog could not be read."), QString::fromUtf8(error.what()));
    }
    m_add->setVisible(m_list->isEditable());
    m_filter->setVisible(name != "imports");
    fillFacets();
    applyFilters();
    if (scrolled > 0)
        m_table->verticalScrollBar()->setValue(scrolled);
}

void CatalogPage::fillFacets()
{
    for (size_t i = 0; i < m_facets.size(); ++i) {
        QComboBox* box = m_facets[i];
        const std::string_view column = catalogTabs[m_tabs->currentIndex()].facets[i];
        const auto index = m_list->table().column(column);
        const QSignalBlocker quiet(box);
        const QVariant chosen = box->currentData();
        box->clear();
        box->setVisible(index.has_value());
        if (!index)
            continue;
        std::set<std::string_view> values;
        for (const TextRow& cells : m_list->table().rows)
            values.insert(cells[*index]);
        values.erase("");
        const std::string label = catalogColumn(column).label;
        box->setAccessibleName(toQString(label + " shown"));
        box->addItem(toQString("Any " + lowerCase(label)));
        for (const std::string_view value : values)
            box->addItem(toQString(catalogValueName(m_list->catalog(), column, std::string(value))), toQString(value));
        box->setCurrentIndex(std::max(0, box->findData(chosen)));
    }
}

void CatalogPage::applyFilters()
{
    if (!m_list)
        return;
    RecordQuery query{m_search->text().toStdString(), static_cast<RecordFilter>(m_filter->currentIndex())};
    for (size_t i = 0; i < m_facets.size(); ++i) {
        if (m_facets[i]->currentIndex() > 0)
            query.equal.emplace(catalogTabs[m_tabs->currentIndex()].facets[i],
                                m_facets[i]->currentData().toString().toStdString());
    }
    const size_t total = m_list->table().rows.size();
    m_table->setRows({m_list->columns(), total,
                      [list = m_list](size_t row, size_t column) { return list->cell(row, column); },
                      [matches = m_list->search(query)](size_t row) { return matches[row]; }});
    const int listed = m_table->model()->rowCount();
    const std::string shown = std::cmp_equal(listed, total) ? "" : formatFixed(listed, 0) + " of ";
    m_count->setText(toQString(shown + formatCount(static_cast<double>(total), "record")));
    const auto selected = m_list->find(m_selectedId);
    if (!selected || !m_table->selectTableRow(*selected))
        m_table->selectRow(0);
    m_selectionView->invalidate();
}

void CatalogPage::showSelection()
{
    if (!m_list)
        return;
    const std::vector<size_t> rows = m_table->selectedTableRows();
    m_panel->setRecords(m_list, rows);
    m_charts->setRecords(*m_list, rows);
}

void CatalogPage::showRecord(const RecordKey& key, const std::string& column)
{
    for (size_t tab = 0; tab < catalogTabs.size(); ++tab) {
        if (catalogTabs[tab].table == key.table)
            m_tabs->setCurrentIndex(static_cast<int>(tab));
    }
    const auto select = [&] {
        const auto row = m_list && !m_list->listsHidden() ? m_list->find(key.id) : std::nullopt;
        return row && m_table->selectTableRow(*row);
    };
    if (!select()) {
        clearFilters();
        reload();
        if (!select())
            return m_search->setText(toQString(key.id));
    }
    m_table->setFocus();
    showSelection();
    if (!column.empty())
        m_panel->openEditor(RecordEditor::Purpose::Change, column);
}

} // namespace ridgepoint
