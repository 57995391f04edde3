#include "ui/compare/recommendation_card.h"

#include "present/findings/findings.h"
#include "present/text/demand.h"
#include "present/text/names.h"
#include "present/text/phrases.h"
#include "ui/compare/request_dialog.h"
#include "ui/document.h"
#include "ui/theme.h"
#include "ui/widgets/line_text.h"
#include "ui/widgets/live_view.h"
#include "ui/widgets/painting.h"
#include "ui/widgets/plain_text.h"

#include <QBoxLayout>
#include <QPaintEvent>
#include <QPainter>
#include <QPushButton>

#include <algorithm>

namespace ridgepoint {

namespace {

constexpr int verdictLinksWidth = 178;
constexpr int verdictStripeWidth = 5;
/// In a window of this height the card also names the workload, and has a third line.
constexpr int roomyWindowHeight = 860;

QString firstSentenceOf(const QString& text)
{
    const qsizetype end = text.indexOf(". ");
    return end < 0 ? text : text.left(end + 1);
}

} // namespace

RecommendationCard::RecommendationCard(Document& document, std::function<void()> showReasons)
    : m_document(document), m_label(new PlainLabel({}, TextStyle::Good)),
      m_subject(new PlainLabel({}, TextStyle::Small)), m_headline(new PlainLabel({}, TextStyle::Title)),
      m_summary(paragraph({}, TextStyle::Muted)), m_range(new PlainLabel({}, TextStyle::Muted)),
      m_corner(new PlainLabel({}, TextStyle::Strong)), m_why(makeButton(tr("Why?"), ButtonStyle::Link)),
      m_working(makeButton(tr("Show calculation"), ButtonStyle::Link)), m_request(makeButton(tr("Request this…"))),
      m_relax(makeButton(tr("Apply the first fix"), ButtonStyle::Primary)),
      m_withdraw(makeButton(tr("Withdraw request")))
{
    m_label->setObjectName("verdict");
    m_headline->setObjectName("headline");
    m_headline->setFixedHeight(m_request->sizeHint().height());
    m_range->setObjectName("range");
    m_summary->setObjectName("summary");
    m_summary->setAlignment(Qt::AlignTop);
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_request->setToolTip(tr("Request approval for this option, and keep it when the inputs change"));
    m_withdraw->setToolTip(tr("Go back to Ridgepoint's recommendation"));
    for (PlainLabel* label : {m_subject, m_headline, m_corner}) {
        label->setElided(true);
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    }
    auto* top = new QHBoxLayout;
    top->setSpacing(10);
    top->addWidget(m_label);
    top->addWidget(m_headline, 1);
    top->addWidget(m_range);
    for (QPushButton* button : {m_request, m_withdraw, m_relax})
        top->addWidget(button);

    auto* links = new QHBoxLayout;
    links->setSpacing(4);
    links->addStretch();
    for (QPushButton* button : {m_why, m_working}) {
        button->setFixedHeight(18);
        links->addWidget(button);
    }
    auto* corner = new QWidget;
    corner->setFixedWidth(verdictLinksWidth);
    auto* column = new QVBoxLayout(corner);
    column->setContentsMargins({});
    column->setSpacing(0);
    m_corner->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_corner->setContentsMargins(0, 0, 4, 0);
    column->addStretch();
    column->addWidget(m_corner);
    column->addLayout(links);
    auto* bottom = new QHBoxLayout;
    bottom->setSpacing(8);
    bottom->addWidget(m_summary, 1);
    bottom->addWidget(corner);

    body()->setSpacing(3);
    body()->addWidget(m_subject);
    body()->addLayout(top);
    body()->addLayout(bottom);
    layout()->setSpacing(0);
    layout()->setContentsMargins(14 + verdictStripeWidth, 7, 10, 7);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);

    connect(m_request, &QPushButton::clicked, this, [this] {
        const Results& results = m_document.results();
        if (const Option* option = results.comparison->requested(results.workload))
            askToRequest(m_document, *option, this);
    });
    connect(m_why, &QPushButton::clicked, this, [this, showReasons = std::move(showReasons)] {
        m_document.selectOffer({});
        showReasons();
    });
    connect(m_working, &QPushButton::clicked, this, [this] {
        const Results& results = m_document.results();
        if (const Option* option = results.comparison->requested(results.workload))
            emit m_document.explainRequested(results.workload, toQString(option->offer->id), "cost.total_usd");
    });
    connect(m_withdraw, &QPushButton::clicked, this,
            [this] { withdrawRequest(m_document, m_document.results().workload); });
    connect(m_relax, &QPushButton::clicked, this, &RecommendationCard::applyRelaxation);
    (new LiveView(this, [this] { refresh(); }))
        ->follow(&document, &Document::resultsChanged)
        ->follow(&document, &Document::analysisChanged)
        ->follow(&document, &Document::staleChanged);
}

Tone RecommendationCard::tone() const
{
    if (!m_document.staleReason().isEmpty() || m_recommendation.verdict == Recommendation::Verdict::NothingFits)
        return Tone::Bad;
    const Option* option = m_document.results().comparison->requested(m_document.results().workload);
    return option && option->concern == 0 && m_recommendation.lapsedChoice.empty() ? Tone::Good : Tone::Caution;
}

void RecommendationCard::refresh()
{
    const Results& results = m_document.results();
    const Comparison& comparison = *results.comparison;
    m_recommendation = results.analysis ? recommendationFor(comparison, results.workload, *results.analysis)
                                        : recommendationFor(comparison, results.workload);

    const QString stale = m_document.staleReason();
    m_label->setTextStyle(tone() == Tone::Good ? TextStyle::Good
                                               : (tone() == Tone::Bad ? TextStyle::Bad : TextStyle::Caution));
    m_label->setFont(textFont(12, QFont::Bold));
    m_label->setText((stale.isEmpty() ? toQString(m_recommendation.label) : tr("Out of date")).toUpper());
    m_subject->setText(toQString(workloadTitle(comparison.scenario, results.workload) + " · " +
                                 demandInWords(comparison.scenario, results.workload)));
    // With nothing to recommend, the headline would repeat the demand.
    m_headlineText = toQString(results.ranking().requested ? m_recommendation.headline : m_recommendation.what);
    showFigures();
    fitHeadline();
    fitSummary();
    update(0, 0, verdictStripeWidth, height());
}

void RecommendationCard::showFigures()
{
    const Results& results = m_document.results();
    const Comparison& comparison = *results.comparison;
    const bool fits = results.ranking().requested.has_value();
    m_range->setText(m_recommendation.range.empty() ? QString()
                                                    : tr("likely %1").arg(toQString(m_recommendation.range)));
    m_range->setToolTip(plainTip(tr("The 80% range.") + ' ' + toQString(m_recommendation.covers)));
    m_totalOfAll = comparison.workloads.size() > 1 && comparison.decision
                       ? tr("All workloads: %1")
                             .arg(toQString(Currency(comparison.scenario)(comparison.decision->request.cost.total)))
                       : QString();
    const bool chosen =
        m_recommendation.chosenByUser || !comparison.scenario.workloads[results.workload].choice.empty();
    m_withdraw->setVisible(chosen);
    m_request->setVisible(fits && !chosen);
    m_why->setVisible(fits);
    m_working->setVisible(fits);
    m_relax->setVisible(results.analysis && !results.analysis->relaxations.empty());
}

/// A long headline gets a smaller type, sends the range to the line below, and loses its dates before its end.
void RecommendationCard::fitHeadline()
{
    int room = width() - layout()->contentsMargins().left() - layout()->contentsMargins().right() - 2;
    for (const QWidget* beside : std::initializer_list<QWidget*>{m_label, m_request, m_withdraw, m_relax})
        room -= beside->isHidden() ? 0 : beside->sizeHint().width() + 10;
    const int rangeWidth = m_range->sizeHint().width() + 10;
    const bool displaces =
        widthOfLine(m_headlineText, textFont(16, QFont::Bold)) > room - rangeWidth && !m_range->text().isEmpty();
    room -= displaces ? 0 : rangeWidth;
    m_range->setVisible(!displaces);
    const QString joint = m_totalOfAll.isEmpty() ? "" : " · ";
    m_corner->setText(displaces ? m_range->text() + joint + m_totalOfAll : m_totalOfAll);
    m_corner->setTextStyle(displaces ? TextStyle::Muted : TextStyle::Strong);
    m_corner->parentWidget()->setFixedWidth(std::max(verdictLinksWidth, m_corner->sizeHint().width()));
    const auto fitsAt = [&](const QString& text, int size) {
        if (widthOfLine(text, textFont(size, QFont::Bold)) > room)
            return false;
        m_headline->setText(text);
        m_headline->setFont(textFont(size, QFont::Bold));
        return true;
    };
    const QString what = toQString(m_recommendation.what), amount = toQString(m_recommendation.amount);
    const QString brief = amount.isEmpty() ? what : what + ": " + amount;
    if (fitsAt(m_headlineText, 20) || fitsAt(m_headlineText, 18) || fitsAt(m_headlineText, 16) ||
        fitsAt(m_headlineText, 15) || fitsAt(m_headlineText, 14) || fitsAt(brief, 15) || fitsAt(brief, 14))
        return;
    m_headline->setText(amount.isEmpty() ? what : amount + ": " + what);
    m_headline->setFont(textFont(15, QFont::Bold));
}

void RecommendationCard::fitSummary()
{
    const bool roomy = window()->height() >= roomyWindowHeight;
    m_subject->setVisible(roomy);
    const int lines = roomy && width() < 1300 ? 3 : 2;
    const QFontMetrics metrics = m_summary->fontMetrics();
    const int room = width() - m_corner->parentWidget()->maximumWidth() - 42;
    const auto heightOf = [&](const QString& text) {
        return metrics.boundingRect(0, 0, room, 0, Qt::TextWordWrap, text).height();
    };
    m_summary->setFixedHeight(heightOf(QString("x\n").repeated(lines).trimmed()) + 1);

    // Why, and what being wrong would cost. The user's own choice, and a typing error, come before both.
    const Recommendation& said = m_recommendation;
    QStringList sentences{m_document.staleReason(), toQString(said.lapsedChoice),
                          said.reason.empty() ? QString() : tr("Reason: %1").arg(toQString(said.reason)),
                          toQString(said.premium)};
    const size_t reasons = said.verdict == Recommendation::Verdict::NothingFits ? said.why.size() : 1;
    for (size_t i = 0; i < std::min(reasons, said.why.size()); ++i)
        sentences << toQString(said.why[i]);
    sentences << toQString(said.ifWrong);
    sentences.removeAll(QString());
    m_summary->setToolTip(plainTip(sentences.join('\n')));

    const QString first = sentences.value(0), second = sentences.value(1), brief = firstSentenceOf(second);
    const bool hasEdge = said.why.size() > 1 && first == toQString(said.why[0]) && second == toQString(said.ifWrong);
    const QString fuller = hasEdge ? first + ' ' + toQString(said.why[1]) : first;
    for (const QString& text : QStringList{fuller + '\n' + second, fuller + '\n' + brief, first + '\n' + second,
                                           first + '\n' + brief, first + ' ' + brief, first}) {
        if (heightOf(text.trimmed()) <= m_summary->height())
            return m_summary->setText(text.trimmed());
    }
    m_summary->setText(metrics.elidedText(first, Qt::ElideRight, (room - 60) * lines));
}

void RecommendationCard::applyRelaxation()
{
    const std::shared_ptr<const Analysis> analysis = m_document.results().analysis;
    if (!m_document.isCurrent() || !analysis || analysis->relaxations.empty())
        return;
    m_document.edit(tr("Relax a limit"), [&](Scenario& scenario) {
        for (const Difference& change : analysis->relaxations.front().changes)
            change.input.set(scenario, change.after);
    });
}

void RecommendationCard::paintEvent(QPaintEvent* event)
{
    Card::paintEvent(event);
    if (event->rect().left() >= verdictStripeWidth)
        return;
    QPainter painter(this);
    painter.setClipRect(0, 0, verdictStripeWidth, height());
    paintRounded(painter, QRectF(0, 0, 30, height()), 8, themeColors().color(tone()));
}

bool RecommendationCard::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::Resize)
        fitSummary();
    return false;
}

void RecommendationCard::showEvent(QShowEvent* /*event*/)
{
    window()->installEventFilter(this);
    fitSummary();
}

void RecommendationCard::resizeEvent(QResizeEvent* /*event*/)
{
    fitHeadline();
    fitSummary();
}

} // namespace ridgepoint
