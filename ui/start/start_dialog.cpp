#include "ui/start/start_dialog.h"

#include "core/numbers.h"
#include "present/decision/recommendation.h"
#include "present/text/phrases.h"
#include "ranking/load_profile.h"
#include "scenario/use_cases.h"
#include "store/files.h"
#include "ui/document.h"
#include "ui/forms/field_editor.h"
#include "ui/main_window.h"
#include "ui/scenario_files.h"
#include "ui/widgets/card.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/searchable_box.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QGridLayout>
#include <QPushButton>
#include <QTimer>

#include <algorithm>
#include <utility>

namespace ridgepoint {

namespace {

QComboBox* makeAnswerBox(const QString& accessibleName, bool searchable = false)
{
    QComboBox* box = searchable ? makeSearchableBox() : new QComboBox;
    box->setAccessibleName(accessibleName);
    box->setMaxVisibleItems(20);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    return box;
}

/// Keeps the answer that was given, if it is still on offer.
void offerAnswers(QComboBox& box, const std::vector<StartChoice>& choices)
{
    const QSignalBlocker quiet(box);
    const QString given = box.currentIndex() > 0 ? box.currentText() : QString();
    box.clear();
    for (const StartChoice& choice : choices) {
        QStringList ids;
        for (const std::string& id : choice.ids)
            ids.append(toQString(id));
        box.addItem(toQString(choice.label), ids);
    }
    box.setCurrentIndex(std::max(0, box.findText(given)));
}

std::vector<std::string> answerOf(const QComboBox& box)
{
    std::vector<std::string> ids;
    for (const QString& id : box.currentData().toStringList())
        ids.push_back(id.toStdString());
    return ids;
}

QWidget* makeNumberRow()
{
    auto* row = new QWidget;
    (new QHBoxLayout(row))->setContentsMargins({});
    return row;
}

/// As this dialog shows it: with what it counts, and what a blank means.
Field fieldAsAsked(const std::string& key, const StartingWork& work)
{
    Field field = *findField(key);
    const UseCase* use = findUseCase(work.useCase);
    if (key == "users") {
        field.unit = "users";
        field.whenAbsent = "number of users";
    } else if (key == "requests_per_user_per_day") {
        field.unit = "requests per user per day";
    } else if (key == "requests_per_s") {
        field.whenAbsent = "e.g., 50000/day, or 5 for five per second";
    } else if (key == "concurrent_requests") {
        field.unit = "concurrent requests";
        field.whenAbsent = "concurrent requests (optional)";
    } else if (key == "max_context_tokens" && use) {
        field.whenAbsent = "longest request: " + formatCount(use->longestRequest, "token");
    }
    return field;
}

std::string lengthsOfUse(const UseCase& use)
{
    return "Starts from " + formatCount(use.inputTokens, "token") + " in and " + formatFixed(use.outputTokens, 0) +
           " out. Basis: " + use.source + ".";
}

} // namespace

StartDialog::StartDialog(CatalogPtr catalog, QWidget* parent)
    : QDialog(parent), m_catalog(std::move(catalog)), m_work(makeAnswerBox("What is the workload?")),
      m_model(makeAnswerBox("Which model or hardware?", true)), m_software(makeAnswerBox("What does your code use?")),
      m_place(makeAnswerBox("Where can the data be stored?")), m_plans(makeAnswerBox("Rent or own?")),
      m_hours(makeAnswerBox("When is it used?")), m_lengths(paragraph({}, TextStyle::Small)),
      m_hint(paragraph({}, TextStyle::Small)), m_headline(paragraph({}, TextStyle::Strong)),
      m_detail(paragraph({}, TextStyle::Muted)), m_previewTimer(new QTimer(this))
{
    setWindowTitle("Guided start");
    m_headline->setObjectName("firstAnswer");
    auto* answer = new Card("Initial estimate");
    answer->body()->addWidget(m_headline);
    answer->body()->addWidget(m_detail);
    answer->body()->addStretch();

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(20, 16, 20, 16);
    column->setSpacing(10);
    column->addWidget(new PlainLabel("Describe your workload", TextStyle::Title));
    column->addWidget(paragraph("Rough answers are fine. You can change everything afterward.", TextStyle::Muted));
    column->addWidget(makeQuestions());
    column->addWidget(answer, 1);
    column->addLayout(makeButtons());
    resize(780, 660);

    m_previewTimer->setSingleShot(true);
    m_previewTimer->setInterval(120);
    connect(m_previewTimer, &QTimer::timeout, this, &StartDialog::preview);
    for (const StartingWork& work : startingWorks())
        m_work->addItem(work.label);
    for (const StartingHours& hours : startingHours())
        m_hours->addItem(hours.label);
    offerAnswers(*m_place, startingPlaces(*m_catalog));
    offerAnswers(*m_plans, startingPlans());
    connect(m_work, &QComboBox::currentIndexChanged, this, &StartDialog::chooseWork);
    for (QComboBox* box : {m_model, m_software, m_hours, m_place, m_plans})
        connect(box, &QComboBox::currentIndexChanged, this, &StartDialog::answersChanged);
    chooseWork();
    m_work->setFocus();
}

QWidget* StartDialog::makeQuestions()
{
    auto* card = new Card;
    m_grid = new QGridLayout;
    card->body()->addLayout(m_grid);
    m_grid->setHorizontalSpacing(20);
    m_grid->setVerticalSpacing(6);
    m_grid->setColumnMinimumWidth(0, 190);
    m_grid->setColumnStretch(1, 1);
    const auto choose = [this](QComboBox* box) { return ask(box->accessibleName(), box); };
    choose(m_work);
    m_grid->addWidget(m_lengths, m_grid->rowCount(), 1);
    choose(m_model);
    choose(m_software);
    m_scale = ask({}, makeNumberRow());
    m_rate = ask({}, makeNumberRow());
    m_when = choose(m_hours);
    m_grid->addWidget(m_hint, m_grid->rowCount(), 1);
    m_memory = ask({}, makeNumberRow());
    m_time = ask({}, makeNumberRow());
    choose(m_place);
    choose(m_plans);
    return card;
}

StartDialog::Question StartDialog::ask(const QString& question, QWidget* answer)
{
    const int row = m_grid->rowCount();
    auto* label = new PlainLabel(question, TextStyle::Strong);
    m_grid->addWidget(label, row, 0);
    m_grid->addWidget(answer, row, 1);
    return {label, answer};
}

QLayout* StartDialog::makeButtons()
{
    QPushButton* cancel = makeButton("Cancel");
    cancel->setAutoDefault(false);
    m_start = makeButton("Compare the options", ButtonStyle::Primary);
    m_start->setDefault(true);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_start, &QPushButton::clicked, this, &QDialog::accept);
    auto* row = new QHBoxLayout;
    row->addStretch();
    row->addWidget(cancel);
    row->addWidget(m_start);
    return row;
}

void StartDialog::chooseWork()
{
    const StartingWork& work = startingWorks()[static_cast<size_t>(m_work->currentIndex())];
    m_numbers = usualAnswers(work, *m_catalog);
    std::vector<StartChoice> models;
    for (const Choice& choice : startingModels(work, *m_catalog))
        models.push_back({choice.label, {choice.id}});
    m_model->setEnabled(!models.empty());
    static const std::vector<StartChoice> none{{"Not needed", {}}};
    offerAnswers(*m_model, models.empty() ? none : models);
    offerAnswers(*m_software, startingSoftware(work, *m_catalog));

    const UseCase* use = findUseCase(work.useCase);
    m_lengths->setText(use ? toQString(lengthsOfUse(*use)) : QString());
    m_lengths->setVisible(use != nullptr);
    for (const auto& [key, editor] : std::exchange(m_editors, {}))
        delete editor;
    m_problems.clear();
    using Keys = std::vector<std::string>;
    const bool serves = isService(work);
    askForNumbers(m_scale, serves ? "How many users?" : "How much?",
                  serves ? Keys{"users", "requests_per_user_per_day"} : Keys{work.scaleKey});
    askForNumbers(m_rate, "Or how many requests?", serves ? Keys{"requests_per_s"} : Keys{});
    m_when.label->setVisible(serves);
    m_when.answer->setVisible(serves);
    askForNumbers(m_memory, "What must fit in memory?",
                  use ? Keys{"concurrent_requests", "max_context_tokens"} : Keys{});
    askForNumbers(m_time, timeField(work).perWorkload ? "How soon must it be done?" : "How long will it run?",
                  {timeField(work).key});
    QWidget* previous = m_software;
    for (const Question* question : {&m_scale, &m_rate, &m_when, &m_memory, &m_time}) {
        QList<QWidget*> controls{m_hours};
        if (question != &m_when)
            controls = question->answer->findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
        for (QWidget* control : controls)
            setTabOrder(std::exchange(previous, control), control);
    }
    answersChanged();
}

void StartDialog::askForNumbers(const Question& question, const QString& text, const std::vector<std::string>& keys)
{
    question.label->setText(text);
    question.label->setVisible(!keys.empty());
    question.answer->setVisible(!keys.empty());
    for (const std::string& key : keys) {
        const Field field = fieldAsAsked(key, *m_numbers.work);
        FieldEditor* editor = m_editors[key] = FieldEditor::create(field, m_catalog);
        editor->setValue(m_numbers.numbers[key]);
        question.answer->layout()->addWidget(editor);
        connect(editor, &FieldEditor::edited, this, [this, key](const FieldValue& value) { takeNumber(key, value); });
        connect(editor, &FieldEditor::rejected, this,
                [this, key, label = toQString(field.label)](const QString& problem) {
                    m_problems[key] = label + ": " + problem;
                    answersChanged();
                });
    }
}

void StartDialog::takeNumber(const std::string& key, const FieldValue& value)
{
    m_numbers.numbers[key] = value;
    m_problems.erase(key);
    // Users and a rate are two ways to say one thing, and the later answer counts.
    const std::string other = key == "users" ? "requests_per_s" : key == "requests_per_s" ? "users" : "";
    if (!other.empty() && value != FieldValue{}) {
        m_editors[other]->setValue(m_numbers.numbers[other] = {});
        m_problems.erase(other);
    }
    answersChanged();
}

void StartDialog::answersChanged()
{
    // What stays on one's own premises is bought.
    m_plans->setEnabled(std::ranges::count(answerOf(*m_place), ownPremises) == 0);
    QString problem = m_problems.empty() ? QString() : m_problems.begin()->second;
    QString hint = m_numbers.work->scaleHint;
    if (isService(*m_numbers.work)) {
        if (problem.isEmpty() && m_numbers.numbers["users"] == m_numbers.numbers["requests_per_s"])
            problem = "Enter a number of users or requests.";
        const Workload workload = scenario().workloads.front();
        const double eachDay = workload.load.average() * (units::day / units::second) * daysInWeek /
                               workload.load.workingDays.value_or(daysInWeek);
        hint = toQString("That is " + formatNumber(eachDay) + " " + pluralOf(workUnit(workload.job)) + " per day and " +
                         formatCompact(profileOf(workload.load, units::month).peak(), 2) + " per second at peak.");
    }
    m_hint->setText(problem.isEmpty() ? hint : problem);
    m_hint->setTextStyle(problem.isEmpty() ? TextStyle::Small : TextStyle::Bad);
    m_start->setEnabled(problem.isEmpty());
    m_previewTimer->start();
}

Scenario StartDialog::scenario() const
{
    StartAnswers answers = m_numbers;
    const std::vector<std::string> model = answerOf(*m_model);
    answers.model = model.empty() ? "" : model.front();
    answers.software = answerOf(*m_software);
    answers.hours = static_cast<size_t>(m_hours->currentIndex());
    answers.places = answerOf(*m_place);
    answers.plans = answerOf(*m_plans);
    return scenarioFromAnswers(answers, *m_catalog);
}

void StartDialog::preview()
{
    if (!m_start->isEnabled()) {
        m_headline->setText("Fix the highlighted field to see a result.");
        m_detail->clear();
        return;
    }
    Scenario dated = scenario();
    dated.date = today();
    const Recommendation recommendation = recommendationFor(compare(m_catalog, dated, &m_cache), 0);
    m_headline->setText(toQString(recommendation.headline));
    m_detail->setText(toQString((recommendation.range.empty() ? "" : "Likely " + recommendation.range + ". ") +
                                (recommendation.why.empty() ? "" : recommendation.why.front())));
}

void addGuidedStart(MainWindow& window)
{
    const auto open = [&window] {
        auto* dialog = new StartDialog(window.document().catalog(), &window);
        QObject::connect(
            dialog, &QDialog::finished, &window,
            [&window, dialog](int result) {
                // The answers are kept for someone who stays with unsaved edits after all.
                if (result == QDialog::Accepted && !window.files().replaceScenario(dialog->scenario())) {
                    dialog->open();
                    return;
                }
                if (result == QDialog::Accepted)
                    window.showPage("Compare");
                dialog->deleteLater();
            },
            Qt::QueuedConnection);
        dialog->open();
    };
    window.addCommand(MainWindow::Menu::File, "Guided start…", QKeySequence("Ctrl+Shift+N"), open,
                      MainWindow::Button::Plain);
}

} // namespace ridgepoint
