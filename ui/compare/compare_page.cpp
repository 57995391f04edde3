#include "ui/compare/compare_page.h"

#include "ui/compare/ranking_card.h"
#include "ui/compare/recommendation_card.h"
#include "ui/compare/shortlist_cards.h"
#include "ui/compare/tabs.h"
#include "ui/document.h"
#include "ui/forms/scenario_form.h"
#include "ui/theme.h"
#include "ui/widgets/lazy_pages.h"
#include "ui/widgets/painting.h"
#include "ui/widgets/picker.h"
#include "ui/widgets/plain_text.h"

#include <QAction>
#include <QBoxLayout>
#include <QEvent>
#include <QPainter>
#include <QPushButton>
#include <QTabBar>

#include <algorithm>

namespace ridgepoint {

namespace {

/// Fades what it covers while the results are not those of the form.
class StaleVeil : public QWidget {
public:
    StaleVeil(Document& document, QWidget* covered) : QWidget(covered->parentWidget()), m_covered(covered)
    {
        setAttribute(Qt::WA_TransparentForMouseEvents);
        covered->installEventFilter(this);
        connect(&document, &Document::staleChanged, this,
                [this, &document] { setVisible(!document.staleReason().isEmpty()); });
        hide();
    }

private:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        if (event->type() == QEvent::Resize || event->type() == QEvent::Move)
            setGeometry(m_covered->geometry());
        return false;
    }
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter(this).fillRect(rect(), withAlpha(themeColors().background, 0.55));
    }

    QWidget* m_covered;
};

/// Gives the ranking whole rows in about two fifths of the height, until the user moves the handle.
class RankingSplitter : public QSplitter {
public:
    RankingSplitter(Document& document, RankingCard* ranking, QWidget* tabs)
        : QSplitter(Qt::Vertical), m_document(document), m_ranking(ranking)
    {
        addWidget(ranking);
        addWidget(tabs);
        setChildrenCollapsible(false);
        setHandleWidth(2);
        connect(this, &QSplitter::splitterMoved, this, [this] { m_chosen = true; });
        connect(&document, &Document::resultsChanged, this, [this] { share(); });
    }

private:
    void resizeEvent(QResizeEvent* event) override
    {
        QSplitter::resizeEvent(event);
        share();
    }

    void share()
    {
        const int top = m_ranking->heightWithin(
            height() * (m_document.results().ranking().requested ? (height() > 700 ? 44 : 39) : 58) / 100);
        if (!m_chosen && top != m_ranking->height())
            setSizes({top, height() - handleWidth() - top});
    }

    const Document& m_document;
    RankingCard* m_ranking;
    bool m_chosen = false;
};

QAction* makeShowAction(const QString& text, const char* keys, QWidget* shown)
{
    auto* action = new QAction(text, shown);
    action->setShortcut(QKeySequence(keys));
    action->setCheckable(true);
    action->setChecked(true);
    QObject::connect(action, &QAction::toggled, shown, &QWidget::setVisible);
    return action;
}

} // namespace

ComparePage::ComparePage(Document& document)
    : m_document(document), m_form(new ScenarioForm(document)), m_ranking(new RankingCard(document)),
      m_tabs(new LazyPages(tr("Result views"))), m_showForm(makeShowAction(tr("Show the &form"), "F9", m_form)),
      m_showRanking(makeShowAction(tr("Show the &ranking"), "F8", m_ranking))
{
    m_form->setMinimumWidth(300);
    addWidget(m_form);
    addWidget(makeResults());
    setChildrenCollapsible(false);
    setHandleWidth(4);
    setStretchFactor(1, 1);
    connect(this, &QSplitter::splitterMoved, this, [this] { m_widthChosen = true; });
    addResultTabs(*m_tabs, document);
}

void ComparePage::resizeEvent(QResizeEvent* event)
{
    QSplitter::resizeEvent(event);
    const int form = std::clamp(width() * 23 / 100, 320, 380);
    if (!m_widthChosen)
        setSizes({form, width() - handleWidth() - form});
}

QWidget* ComparePage::makeResults()
{
    auto* below = new QWidget;
    auto* column = new QVBoxLayout(below);
    column->setContentsMargins({});
    column->setSpacing(7);
    column->addWidget(new ShortlistCards(m_document));
    column->addWidget(new RankingSplitter(m_document, m_ranking, makeTabArea()), 1);

    auto* recommendation = new RecommendationCard(m_document, [this] { m_tabs->showPage("Details"); });
    auto* results = new QWidget;
    auto* layout = new QVBoxLayout(results);
    layout->setContentsMargins(8, 8, 12, 8);
    layout->setSpacing(7);
    layout->addWidget(recommendation);
    layout->addWidget(below, 1);
    new StaleVeil(m_document, below);
    return results;
}

QWidget* ComparePage::makeTabArea()
{
    QPushButton* enlarge = makeButton(tr("Enlarge"), ButtonStyle::Link);
    enlarge->setToolTip(tr("Hide or show the ranking (F8)"));
    connect(enlarge, &QPushButton::clicked, m_showRanking, &QAction::toggle);
    connect(m_showRanking, &QAction::toggled, enlarge, [enlarge](bool shown) {
        enlarge->setText(shown ? tr("Enlarge") : tr("Show ranking"));
        enlarge->setAccessibleName(enlarge->text());
    });
    auto* header = new QHBoxLayout;
    header->addWidget(m_tabs->bar(), 1);
    header->addWidget(enlarge);
    auto* area = new QWidget;
    auto* layout = new QVBoxLayout(area);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addLayout(header);
    layout->addWidget(m_tabs, 1);
    // A tab that wants much room scrolls or makes do, and does not push the others about.
    m_tabs->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_tabs->setMinimumHeight(190);
    return area;
}

QWidget* ComparePage::footnote() const
{
    return m_ranking->footnote();
}

void ComparePage::revealField(const QString& path)
{
    m_showForm->setChecked(true);
    m_form->reveal(path);
}

void ComparePage::pickField()
{
    const Scenario& scenario = m_document.scenario();
    std::vector<PickerItem> items;
    for (const Field& field : fields()) {
        const Input input{&field, field.perWorkload ? m_document.workload() : 0};
        if (applies({&field, m_document.workload()}, scenario))
            items.push_back({input.path(), toQString(field.label), toQString(field.section)});
    }
    m_showForm->setChecked(true);
    showPicker(m_form->findChild<QWidget*>("name"), tr("Go to an input"), std::move(items),
               [this](const std::string& path) { revealField(toQString(path)); });
}

} // namespace ridgepoint
