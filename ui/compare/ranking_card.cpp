#include "ui/compare/ranking_card.h"

#include "core/numbers.h"
#include "present/decision/details.h"
#include "present/ranking/exclusions.h"
#include "present/text/names.h"
#include "present/text/phrases.h"
#include "ui/compare/hardware_dialog.h"
#include "ui/compare/ranking_model.h"
#include "ui/compare/ranking_view.h"
#include "ui/document.h"
#include "ui/theme.h"
#include "ui/widgets/live_view.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/table_view.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QPointer>
#include <QPushButton>
#include <QStackedWidget>
#include <QTabBar>

#include <algorithm>
#include <numeric>

namespace ridgepoint {

namespace {

/// From this height on, a line under the rows describes the selected one.
constexpr int heightForRankingFooter = 860;
constexpr int widthOfViewsAndQuote = 740;

} // namespace

RankingCard::RankingCard(Document& document)
    : m_document(document), m_views(new QTabBar), m_filter(new QLineEdit),
      m_quote(makeButton(tr("Quotes and owned GPUs…"), ButtonStyle::Link)),
      m_request(makeButton(tr("Request selected…"), ButtonStyle::Link)),
      m_columns(makeButton(tr("Columns"), ButtonStyle::Link)), m_stack(new QStackedWidget),
      m_ranking(new RankingView(document)), m_exclusions(new TableView(tr("Ruled out"))),
      m_selection(new PlainLabel({}, TextStyle::Small)), m_footnote(new PlainLabel({}, TextStyle::Small))
{
    m_views->setAccessibleName(tr("What the ranking shows"));
    m_views->setFont(textFont(13, QFont::Bold));
    m_views->setExpanding(false);
    m_views->setDrawBase(false);
    for (const QString& name : {tr("Best per chip"), tr("All"), tr("Ruled out")})
        m_views->addTab(name);
    m_filter->setAccessibleName(tr("Filter the ranking"));
    m_filter->setPlaceholderText(tr("Filter: chip, provider, plan"));
    m_filter->setFixedSize(190, 26);
    m_quote->setToolTip(tr("Enter vendor quotes and hardware you already have. F2 reprices the selected row."));
    m_request->setToolTip(tr("Request approval for the selected row (R)"));
    m_exclusions->setWrapsText(true);
    m_stack->addWidget(m_ranking);
    m_stack->addWidget(m_exclusions);

    auto* header = new QHBoxLayout;
    header->setSpacing(10);
    header->setContentsMargins(0, 0, 4, 0);
    header->addWidget(m_views, 1);
    header->addWidget(m_request);
    header->addWidget(m_quote);
    header->addWidget(m_columns);
    header->addWidget(m_filter);
    m_selection->setContentsMargins(8, 4, 8, 1);
    m_selection->setElided(true);
    m_selection->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_footnote->setElided(true);
    layout()->setContentsMargins(8, 2, 8, 4);
    layout()->setSpacing(0);
    body()->setSpacing(2);
    body()->addLayout(header);
    body()->addWidget(m_stack, 1);
    body()->addWidget(m_selection);

    // The status bar owns the footnote, and may go first.
    m_ranking->onFootnote = [label = QPointer(m_footnote)](const QString& text) {
        if (label)
            label->setText(text);
    };
    connect(m_views, &QTabBar::currentChanged, this, &RankingCard::showView);
    connect(m_filter, &QLineEdit::textChanged, this, [this](const QString& words) {
        m_ranking->ranking().setFilter(words);
        m_exclusions->setFilter(words);
        describeSelection();
    });
    connect(m_request, &QPushButton::clicked, m_ranking, &RankingView::request);
    connect(m_columns, &QPushButton::clicked, this,
            [this] { m_ranking->chooseColumns(m_columns->mapToGlobal(QPoint(0, m_columns->height()))); });
    connect(m_quote, &QPushButton::clicked, this, [this] { editQuotesAndHardware(m_document, this); });
    connect(m_exclusions, &TableView::cellActivated, this, &RankingCard::goToLimit);
    connect(&document, &Document::optionSelected, this, &RankingCard::describeSelection);
    (new LiveView(this, [this] { refresh(); }))->follow(&document, &Document::resultsChanged);
    (new LiveView(m_exclusions, [this] { refreshExclusions(); }))->follow(&document, &Document::resultsChanged);
}

QWidget* RankingCard::footnote() const
{
    return m_footnote;
}

int RankingCard::heightWithin(int room) const
{
    constexpr int plansAndMix = 6;
    const int rowHeight = m_ranking->verticalHeader()->defaultSectionSize();
    const int furniture = layout()->minimumSize().height() - m_stack->minimumSizeHint().height() +
                          m_ranking->horizontalHeader()->sizeHint().height();
    const int most = RankingModel::groupsByPlan(m_document.results()) ? plansAndMix : 12;
    return furniture + std::clamp((room - furniture + rowHeight / 2) / rowHeight, 3, most) * rowHeight;
}

void RankingCard::resizeEvent(QResizeEvent* /*event*/)
{
    m_filter->setFixedWidth(std::clamp(width() - widthOfViewsAndQuote, 90, 190));
    describeSelection();
}

void RankingCard::refresh()
{
    const Results& results = m_document.results();
    const WorkloadComparison& ranking = results.ranking();
    const auto retitle = [this](View view, const QString& name, size_t count) {
        const QString title = name + " (" + toQString(formatFixed(static_cast<double>(count), 0)) + ")";
        if (m_views->tabText(view) != title)
            m_views->setTabText(view, title);
    };
    retitle(EveryOffer, tr("All"), ranking.options.size());
    const std::vector<ExclusionGroup> groups = exclusionGroups(ranking);
    retitle(RuledOut, tr("Ruled out"),
            std::accumulate(groups.begin(), groups.end(), size_t{0},
                            [](size_t sum, const ExclusionGroup& group) { return sum + group.members.size(); }));
    const QString best = RankingModel::groupsByPlan(results) ? tr("Best per plan") : tr("Best per chip");
    if (m_views->tabText(BestOfEach) != best)
        m_views->setTabText(BestOfEach, best);
    if (const bool nothingFits = !ranking.requested; std::exchange(m_nothingFitted, nothingFits) != nothingFits)
        m_views->setCurrentIndex(m_nothingFitted ? RuledOut : BestOfEach);

    describeSelection();
}

void RankingCard::showView()
{
    const int view = m_views->currentIndex();
    m_stack->setCurrentIndex(view == RuledOut ? 1 : 0);
    m_columns->setVisible(view != RuledOut);
    if (view != RuledOut)
        m_ranking->ranking().setShowsEveryOffer(view == EveryOffer);
    describeSelection();
}

void RankingCard::describeSelection()
{
    const Results& results = m_document.results();
    const Option* option = results.option();
    const bool ruledOut = m_views->currentIndex() == RuledOut;
    const bool noMatch = !m_filter->text().isEmpty() && m_ranking->ranking().rowCount() == 0;
    m_request->setVisible(option && !ruledOut && results.selected != results.ranking().requested);
    m_selection->setVisible(ruledOut || noMatch || window()->height() >= heightForRankingFooter);
    if (m_selection->isHidden())
        return;
    if (ruledOut) {
        m_selection->setText(tr("Double-click a row to go to the input that rules it out."));
    } else if (noMatch) {
        m_selection->setText(tr("No offer matches the filter."));
    } else if (option) {
        const std::string assumptions = keyAssumptions(*results.comparison, results.workload, *option);
        m_selection->setText(toQString(hardwareInWords(*option) + (assumptions.empty() ? "" : ": " + assumptions)));
    } else {
        m_selection->clear();
    }
}

void RankingCard::refreshExclusions()
{
    m_exclusions->setTable(exclusionTable(*m_document.results().comparison, m_document.results().workload));
}

void RankingCard::goToLimit(int row)
{
    const std::string reason = m_exclusions->table().rows[row].back().text;
    for (const ExclusionGroup& group : exclusionGroups(m_document.results().ranking())) {
        for (const Exclusion* exclusion : group.members) {
            if (!exclusion->key.empty() && asSentence(exclusion->reason) == asSentence(reason))
                return emit m_document.fieldRequested(toQString(exclusion->key));
        }
    }
}

} // namespace ridgepoint
