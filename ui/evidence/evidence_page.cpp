#include "ui/evidence/evidence_page.h"

#include "catalog/offer_index.h"
#include "present/evidence/accuracy.h"
#include "present/fleet/devices.h"
#include "present/text/names.h"
#include "ui/document.h"
#include "ui/widgets/chart_card.h"
#include "ui/widgets/live_view.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/table_view.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>
#include <QSplitter>
#include <QTabWidget>

#include <algorithm>
#include <set>
#include <utility>

namespace ridgepoint {
namespace {

constexpr int runsFileRole = Qt::UserRole;
constexpr int runsMeasureRole = Qt::UserRole + 1;

QComboBox* evidenceChoice(const QString& name)
{
    auto* box = new QComboBox;
    box->setAccessibleName(name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    return box;
}

/// Keeps the choice where it is still listed.
void listEvidenceChoices(QComboBox* box, const QString& all, const std::set<std::string>& names)
{
    const QSignalBlocker quiet(box);
    const QVariant chosen = box->currentData();
    box->clear();
    box->addItem(all, QString());
    for (const std::string& name : names)
        box->addItem(toQString(name), toQString(name));
    box->setCurrentIndex(std::max(0, box->findData(chosen)));
}

QWidget* evidenceTab(std::initializer_list<QWidget*> widgets)
{
    auto* tab = new QWidget;
    auto* column = new QVBoxLayout(tab);
    column->setContentsMargins(0, 8, 0, 0);
    for (QWidget* widget : widgets)
        column->addWidget(widget, qobject_cast<TableView*>(widget) ? 1 : 0);
    return tab;
}

} // namespace

EvidencePage::EvidencePage(Document& document, QWidget* parent) : QWidget(parent), m_document(document)
{
    auto* page = new QVBoxLayout(this);
    page->addLayout(makeFilters());

    m_chart = new ChartCard;
    auto* above = new QSplitter;
    above->addWidget(m_chart);
    above->addWidget(makeErrorsCard());
    above->setSizes({5500, 4500});
    auto* halves = new QSplitter(Qt::Vertical);
    halves->addWidget(above);
    halves->addWidget(makeTabs());
    halves->setSizes({5400, 4600});
    for (QSplitter* splitter : {above, halves})
        splitter->setChildrenCollapsible(false);
    page->addWidget(halves, 1);

    listPlatformsAndPublishers();
    connect(m_measure, &QComboBox::currentIndexChanged, this, &EvidencePage::listPlatformsAndPublishers);
    for (QComboBox* box : {m_measure, m_platform, m_publisher, m_grouping})
        connect(box, &QComboBox::currentIndexChanged, this, &EvidencePage::showRuns);
    connect(m_words, &QLineEdit::textChanged, this, &EvidencePage::showRuns);
    (new LiveView(this, [this] { followSelection(); }))
        ->follow(&document, &Document::resultsChanged)
        ->follow(&document, &Document::optionSelected);
}

QLayout* EvidencePage::makeFilters()
{
    m_measure = evidenceChoice("Metric");
    for (size_t file = 0; file < publishedRuns().size(); ++file) {
        const std::vector<MeasureSpec>& measures = publishedRuns()[file].kind->measures;
        for (size_t measure = 0; measure < measures.size(); ++measure) {
            m_measure->addItem(toQString(measures[measure].label), static_cast<uint>(file));
            m_measure->setItemData(m_measure->count() - 1, static_cast<uint>(measure), runsMeasureRole);
        }
    }
    m_platform = evidenceChoice("Platform");
    m_publisher = evidenceChoice("Publisher");
    m_words = new QLineEdit;
    m_words->setAccessibleName("Filter the runs");
    m_words->setPlaceholderText("Filter, e.g., H100 70B FP8");
    m_words->setClearButtonEnabled(true);

    auto* row = new QHBoxLayout;
    row->addWidget(new PlainLabel("How well published runs are predicted", TextStyle::Heading));
    row->addStretch(1);
    for (QComboBox* box : {m_measure, m_platform, m_publisher})
        row->addWidget(box);
    row->addWidget(m_words, 1);
    return row;
}

Card* EvidencePage::makeErrorsCard()
{
    m_grouping = evidenceChoice("Group the errors by");
    for (const EnumName& name : enumNames<RunGrouping>)
        m_grouping->addItem(toQString(name.label));
    m_errors = new TableView("Errors by group");
    m_errorsNote = paragraph({}, TextStyle::Small);
    auto* card = new Card("Errors by group");
    card->addHeaderWidget(m_grouping);
    card->body()->addWidget(m_errors, 1);
    card->body()->addWidget(m_errorsNote);
    return card;
}

QWidget* EvidencePage::makeTabs()
{
    m_optionEvidence = paragraph();
    m_nearest = new TableView("Closest published runs");
    m_nearestNote = paragraph({}, TextStyle::Small);
    m_runs = new TableView("Published runs");
    m_runsNote = paragraph({}, TextStyle::Small);
    const Table accuracy = accuracyTable();
    auto* accuracyView = new TableView("Accuracy of every speed model");
    accuracyView->setTable(accuracy);

    auto* tabs = new QTabWidget;
    tabs->setAccessibleName("Evidence tables");
    tabs->setDocumentMode(true);
    tabs->addTab(evidenceTab({m_optionEvidence, m_nearest, m_nearestNote}), "Closest to the selected option");
    tabs->addTab(evidenceTab({m_runs, m_runsNote}), "Runs in the chart");
    tabs->addTab(evidenceTab({accuracyView, paragraph(toQString(accuracy.note), TextStyle::Small)}), "Summary");
    auto* card = new Card;
    card->body()->addWidget(tabs);
    return card;
}

const PublishedRuns& EvidencePage::shownRuns() const
{
    return publishedRuns()[m_measure->currentData(runsFileRole).toUInt()];
}

void EvidencePage::followSelection()
{
    const Results& results = m_document.results();
    const Job& job = results.comparison->scenario.workloads[results.workload].job;
    Table nearest = runsTable({}, 0);
    m_nearestRuns.clear();
    if (const Option* option = results.option()) {
        const Machine machine = machineOf(*option->offer);
        m_nearestRuns = nearestRuns(job, machine, *option->estimate, nearestRunsListed);
        nearest = nearestRunsTable(job, machine, *option->estimate);
        m_optionEvidence->setText(
            toQString(optionTitle(*option) + ". " + evidenceInWords(job, machine, *option->estimate)));
    } else {
        m_optionEvidence->setText("No option fits this workload, so there are no runs to compare.");
    }
    m_nearestNote->setText(nearest.rows.empty() ? QString() : toQString("Circled in the chart. " + nearest.note));
    m_nearest->setTable(std::move(nearest));

    // The user's own choice of measure stands until the kind of work changes.
    const PublishedRuns* runs = publishedRunsFor(job.kind);
    if (runs && runs != std::exchange(m_followed, runs))
        m_measure->setCurrentIndex(m_measure->findData(static_cast<uint>(runs - publishedRuns().data()), runsFileRole));
    showRuns();
}

void EvidencePage::listPlatformsAndPublishers()
{
    std::set<std::string> platforms;
    std::set<std::string> publishers;
    for (const RunFacts* run : selectRuns(shownRuns(), {.measure = m_measure->currentData(runsMeasureRole).toUInt()})) {
        platforms.insert(run->platform);
        publishers.insert(run->source().publisher);
    }
    listEvidenceChoices(m_platform, "All platforms", platforms);
    listEvidenceChoices(m_publisher, "All publishers", publishers);
}

void EvidencePage::showRuns()
{
    const RunFilter filter{.measure = m_measure->currentData(runsMeasureRole).toUInt(),
                           .platform = m_platform->currentData().toString().toStdString(),
                           .publisher = m_publisher->currentData().toString().toStdString(),
                           .words = m_words->text().toStdString()};
    const RunSelection runs = selectRuns(shownRuns(), filter);
    m_chart->setSpec(predictedAgainstMeasuredChart(runs, filter.measure, m_nearestRuns));
    m_errors->setTable(errorsByGroupTable(runs, filter.measure, static_cast<RunGrouping>(m_grouping->currentIndex())));
    m_errorsNote->setText(toQString(m_errors->table().note));
    m_runs->setTable(runsTable(runs, filter.measure));
    m_runsNote->setText(toQString(m_runs->table().note));
}

} // namespace ridgepoint
