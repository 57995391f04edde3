#include "ui/explain/explain_dialog.h"

#include "present/explanation/text.h"
#include "ui/document.h"
#include "ui/explain/step_view.h"
#include "ui/main_window.h"
#include "ui/widgets/card.h"
#include "ui/widgets/live_view.h"
#include "ui/widgets/plain_text.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QHeaderView>
#include <QPushButton>
#include <QTreeWidget>

#include <algorithm>

namespace ridgepoint {

namespace {

constexpr int stepIdRole = Qt::UserRole;

/// The figures that tables show, in the order in which people ask about them.
constexpr std::array figuresOnOffer{"cost.total_usd",
                                    "cost.low_usd",
                                    "cost.high_usd",
                                    "cost.present_value_usd",
                                    "cost.liability_usd",
                                    "unit_cost_usd",
                                    "usd_per_device_hour",
                                    "devices",
                                    "duration_hours",
                                    "finish_days",
                                    "rate",
                                    "ttft_ms",
                                    "tpot_ms",
                                    "latency_ms",
                                    "memory.needed_bytes",
                                    "utilization",
                                    "energy_kwh",
                                    "carbon_kg"};

QTreeWidget* makeStepList()
{
    auto* list = new QTreeWidget;
    list->setAccessibleName("Steps");
    list->setColumnCount(2);
    list->setHeaderHidden(true);
    list->setRootIsDecorated(false);
    list->setUniformRowHeights(true);
    list->setFrameShape(QFrame::NoFrame);
    list->header()->setStretchLastSection(false);
    list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    list->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    return list;
}

ExplainDialog& explainDialogOf(MainWindow& window)
{
    const QString name = "explainDialog";
    auto* dialog = dynamic_cast<ExplainDialog*>(window.findChild<QDialog*>(name, Qt::FindDirectChildrenOnly));
    if (!dialog) {
        dialog = new ExplainDialog(window.document(), &window);
        dialog->setObjectName(name);
        // To the right, clear of the forms that its links open.
        const QRect frame = window.geometry();
        dialog->move(std::max(frame.left(), frame.right() - dialog->width() - 16),
                     std::max(frame.top(), frame.center().y() - dialog->height() / 2));
    }
    return *dialog;
}

} // namespace

ExplainDialog::ExplainDialog(Document& document, QWidget* parent)
    : QDialog(parent), m_document(document), m_option(new PlainLabel({}, TextStyle::Heading)),
      m_work(new PlainLabel({}, TextStyle::Muted)), m_figures(new QComboBox), m_steps(makeStepList()),
      m_view(new StepView([this](const Ingredient& ingredient) { follow(ingredient); }))
{
    setWindowTitle("Where this number comes from");
    resize(900, 600);
    m_option->setElided(true);
    m_work->setElided(true);
    m_figures->setAccessibleName("Number to explain");
    m_figures->setMaxVisibleItems(static_cast<int>(figuresOnOffer.size()) + 1);

    auto* stepsCard = new Card;
    stepsCard->body()->addWidget(m_figures);
    stepsCard->body()->addWidget(m_steps);
    auto* viewCard = new Card;
    viewCard->body()->addWidget(m_view);
    auto* cards = new QHBoxLayout;
    cards->setSpacing(12);
    cards->addWidget(stepsCard, 5);
    cards->addWidget(viewCard, 6);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(16, 14, 16, 14);
    column->addWidget(m_option);
    column->addWidget(m_work);
    column->addLayout(cards, 1);
    column->addLayout(makeButtons());

    connect(m_figures, &QComboBox::activated, this,
            [this] { explain(m_figure.resolve(m_figures->currentData().toString().toStdString())); });
    connect(m_steps, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        if (item)
            openStep(item->data(0, stepIdRole).toString().toStdString());
    });
    (new LiveView(this, [this] { recompute(); }))->follow(&document, &Document::resultsChanged);
    connect(&document, &Document::analysisChanged, this, [this] {
        if (isVisible() && needsAnalysis(m_figure.step))
            recompute();
    });
}

QLayout* ExplainDialog::makeButtons()
{
    m_back = makeButton("Back");
    m_back->setShortcut(QKeySequence::Back);
    QPushButton* copy = makeButton("Copy all steps");
    QPushButton* close = makeButton("Close");
    connect(m_back, &QPushButton::clicked, this, &ExplainDialog::goBack);
    connect(copy, &QPushButton::clicked, this, [this] {
        if (m_explanation) {
            QApplication::clipboard()->setText(m_option->text() + "\n\n" +
                                               toQString(explanationAsText(m_explanation->stepsBehind(m_figure.step))));
        }
    });
    connect(close, &QPushButton::clicked, this, &QDialog::accept);
    auto* row = new QHBoxLayout;
    for (QPushButton* button : {m_back, copy, close}) {
        button->setAutoDefault(false);
        row->addWidget(button);
    }
    row->insertStretch(1);
    return row;
}

void ExplainDialog::explain(FigureAddress figure)
{
    m_figure = std::move(figure);
    m_step = m_figure.step;
    m_history.clear();
    recompute();
}

void ExplainDialog::recompute()
{
    const Results& results = m_document.results();
    const bool analyzed = m_figure.workload == results.workload;
    // The last steps stay up while the findings are sought again.
    if (needsAnalysis(m_figure.step) && analyzed && !results.analysis && m_explanation &&
        m_explanation->step(m_figure.step))
        return;
    m_explanation.emplace(*results.comparison, m_figure, analyzed ? results.analysis.get() : nullptr);
    if (!m_explanation->step(m_figure.step) && m_explanation->step(totalStep))
        m_figure.step = totalStep;
    if (!m_explanation->step(m_figure.step)) {
        m_explanation.reset();
    } else {
        m_option->setText(toQString(m_explanation->title()));
        m_work->setText(toQString(m_explanation->subtitle()));
    }
    listSteps();
    openStep(m_explanation && m_explanation->step(m_step) ? m_step : m_figure.step);
}

void ExplainDialog::listSteps()
{
    const QSignalBlocker quiet(m_steps);
    m_steps->clear();
    m_figures->clear();
    m_figures->setEnabled(m_explanation.has_value());
    if (!m_explanation)
        return;
    std::vector<std::string> figures(figuresOnOffer.begin(), figuresOnOffer.end());
    if (!topicOf(m_figure.step).empty()) {
        for (const ExplainedStep& step : m_explanation->steps())
            figures.push_back(step.id);
    }
    if (std::ranges::count(figures, m_figure.step) == 0)
        figures.push_back(m_figure.step);
    for (const std::string& id : figures) {
        if (const ExplainedStep* step = m_explanation->step(id))
            m_figures->addItem(toQString(step->name), toQString(id));
    }
    m_figures->setCurrentIndex(m_figures->findData(toQString(m_figure.step)));

    // From the answer down to what it rests on.
    for (const ExplainedStep* step : m_explanation->stepsBehind(m_figure.step)) {
        auto* item = new QTreeWidgetItem({toQString(step->name), toQString(step->text)});
        item->setData(0, stepIdRole, toQString(step->id));
        item->setToolTip(0, plainTip(toQString(step->name + " = " + step->formula)));
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        item->setSizeHint(0, {0, fontMetrics().height() + 10});
        m_steps->insertTopLevelItem(0, item);
    }
}

void ExplainDialog::openStep(const std::string& id)
{
    m_back->setEnabled(!m_history.empty());
    const ExplainedStep* step = m_explanation ? m_explanation->step(id) : nullptr;
    if (!step) {
        m_view->showMessage(topicOf(m_figure.step).empty()
                                ? "This offer can no longer run the workload. Undo the change, or click another number."
                                : "This is no longer among the results. Undo the change, or click another number.");
        return;
    }
    m_step = step->id;
    m_view->showStep(*step);
    const QSignalBlocker quiet(m_steps);
    for (int row = 0; row < m_steps->topLevelItemCount(); ++row) {
        if (m_steps->topLevelItem(row)->data(0, stepIdRole).toString() == toQString(m_step))
            m_steps->setCurrentItem(m_steps->topLevelItem(row));
    }
}

void ExplainDialog::follow(const Ingredient& ingredient)
{
    if (const auto* step = std::get_if<Ingredient::Step>(&ingredient.target)) {
        const std::string id = step->id;
        m_history.emplace_back(m_figure, m_step);
        if (m_explanation && m_explanation->step(id)) {
            openStep(id);
        } else {
            m_figure = m_figure.resolve(id);
            m_step = m_figure.step;
            recompute();
        }
        m_view->setFocus();
        return;
    }
    if (parentWidget())
        parentWidget()->activateWindow();
    if (const auto* input = std::get_if<Ingredient::Input>(&ingredient.target)) {
        emit m_document.fieldRequested(toQString(input->path));
    } else if (const auto* record = std::get_if<Ingredient::Record>(&ingredient.target)) {
        // The catalog takes the whole window, which this would cover.
        hide();
        emit m_document.catalogRecordRequested(toQString(record->table), toQString(record->id),
                                               toQString(record->column));
    }
}

void ExplainDialog::goBack()
{
    if (m_history.empty())
        return;
    std::tie(m_figure, m_step) = m_history.back();
    m_history.pop_back();
    recompute();
}

void addExplanations(MainWindow& window)
{
    const auto open = [&window](size_t workload, const QString& offerId, const QString& step) {
        ExplainDialog& dialog = explainDialogOf(window);
        dialog.explain(FigureAddress{.workload = workload, .offer = offerId.toStdString()}.resolve(step.toStdString()));
        dialog.show();
        dialog.raise();
        dialog.activateWindow();
    };
    QObject::connect(&window.document(), &Document::explainRequested, &window, open);
    window.addCommand(MainWindow::Menu::View, "Explain the selected option…", QKeySequence("Ctrl+I"), [&window, open] {
        const Results& results = window.document().results();
        if (const Option* option = results.option())
            open(results.workload, toQString(option->offer->id), toQString(totalStep));
        else
            showNotice(&window, "There is no option to explain",
                       "No offer can run this workload with the current inputs.");
    });
}

} // namespace ridgepoint
