#include "ui/compare/benchmark_dialog.h"

#include "core/input_error.h"
#include "core/numbers.h"
#include "core/text.h"
#include "present/launch/benchmark_tables.h"
#include "present/text/phrases.h"
#include "scenario/fields/benchmark_fields.h"
#include "store/benchmark_file.h"
#include "ui/background_job.h"
#include "ui/document.h"
#include "ui/forms/field_editor.h"
#include "ui/main_window.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/table_card.h"

#include <QDialog>
#include <QFile>
#include <QFileDialog>
#include <QFileInfo>
#include <QGridLayout>
#include <QPushButton>

#include <algorithm>
#include <list>
#include <map>

namespace ridgepoint {

namespace {

/// The models that the scenario serves come first.
std::vector<Choice> modelsToBenchmark(const Scenario& scenario, const Catalog& catalog)
{
    std::vector<Choice> choices;
    const auto add = [&choices](const ModelShape& model, const char* ending) {
        if (std::ranges::count(choices, model.id, &Choice::id) == 0)
            choices.push_back({model.id, (model.name.empty() ? model.id : model.name) + ending});
    };
    for (const Workload& workload : scenario.workloads) {
        if (generatesText(workload.job.kind))
            add(workload.job.model, " (in this scenario)");
    }
    for (const ModelShape& model : catalog.languageModels())
        add(model, "");
    return choices;
}

/// A change applies to all the file's runs.
class BenchmarkDialog : public QDialog {
public:
    BenchmarkDialog(Document& document, const std::vector<BenchmarkResult>& results, QWidget* parent)
        : QDialog(parent), m_document(document)
    {
        m_draft.benchmarkRuns = capacityRuns(results, document.scenario(), *document.catalog());
        const BenchmarkResult& first = results.front();
        std::string summary = "The file is from " + first.tool +
                              (first.modelName.empty() ? "" : ", for " + inQuotes(first.modelName)) +
                              (first.deviceName.empty() ? "" : " on " + inQuotes(first.deviceName)) + ".";
        if (const size_t leftOut = results.size() - m_draft.benchmarkRuns.size(); leftOut > 0) {
            const auto example = std::ranges::find_if_not(
                results, [](const BenchmarkResult& result) { return result.whyNotCapacity.empty(); });
            summary += " Skipped: " + formatCount(static_cast<double>(leftOut), "run") +
                       " that did not measure capacity (" + (leftOut > 1 ? "the first: " : "") +
                       example->whyNotCapacity + ").";
        }

        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(18, 16, 18, 14);
        layout->setSpacing(12);
        layout->addWidget(paragraph(tr("What did this benchmark run on?"), TextStyle::Heading));
        layout->addWidget(paragraph(toQString(summary)));
        layout->addLayout(makeForm());
        layout->addWidget(m_runs);
        layout->addStretch();
        QPushButton* cancel = makeButton(tr("Cancel"));
        auto* buttons = new QHBoxLayout;
        buttons->addWidget(m_problem, 1);
        buttons->addWidget(cancel);
        buttons->addWidget(m_accept);
        layout->addLayout(buttons);
        m_accept->setDefault(true);
        connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
        connect(m_accept, &QPushButton::clicked, this, [this] { apply(); });
        setObjectName("benchmark");
        setWindowTitle(tr("Calibrate to a benchmark"));
        resize(900, 480);
        check();
    }

private:
    QGridLayout* makeForm()
    {
        constexpr int shownFields = 8;
        auto* grid = new QGridLayout;
        grid->setHorizontalSpacing(14);
        for (int i = 0; i < shownFields; ++i) {
            Field& field = m_fields.emplace_back(benchmarkRunList().fields[static_cast<size_t>(i)]);
            FieldValue value = field.get(m_draft, 0);
            if (field.key == "model") {
                field.type = FieldType::Choice;
                field.choices = [models = modelsToBenchmark(m_document.scenario(), *m_document.catalog())](
                                    const Catalog&) { return models; };
            }
            if (value == FieldValue(std::string()) || value == FieldValue(0.0)) {
                field.whenAbsent = "not in the file";
                value = {};
            }
            FieldEditor* editor = FieldEditor::create(field, m_document.catalog());
            editor->setValue(value);
            connect(editor, &FieldEditor::edited, this, [this, &field](const FieldValue& edited) {
                for (size_t run = 0; run < m_draft.benchmarkRuns.size(); ++run)
                    field.set(m_draft, run, edited);
                m_badText.erase(field.key);
                check();
            });
            connect(editor, &FieldEditor::rejected, this, [this, &field](const QString& problem) {
                m_badText[field.key] = toQString(field.label) + ": " + problem;
                check();
            });
            const int column = i / (shownFields / 2) * 2;
            grid->addWidget(new PlainLabel(toQString(field.label)), i % (shownFields / 2), column);
            grid->addWidget(editor, i % (shownFields / 2), column + 1);
            grid->setColumnStretch(column + 1, 1);
        }
        return grid;
    }

    QString problemWithRuns() const
    {
        if (!m_badText.empty())
            return m_badText.begin()->second;
        for (size_t i = 0; i < m_draft.benchmarkRuns.size(); ++i) {
            const BenchmarkRun& run = m_draft.benchmarkRuns[i];
            std::vector<std::string> missing;
            for (const auto& [isMissing, name] : {std::pair{run.model.empty(), "the model"},
                                                  {run.accelerator.empty(), "the accelerator"},
                                                  {run.devices == 0, "the number of devices"}}) {
                if (isMissing)
                    missing.emplace_back(name);
            }
            if (!missing.empty())
                return tr("Enter %1.").arg(toQString(listInWords(missing)));
            if (const auto fault = benchmarkRunList().problem(m_draft, i))
                return toQString(asSentence(fault->second));
        }
        return {};
    }

    void check()
    {
        constexpr size_t mostRunsShown = 8;
        const Catalog& catalog = *m_document.catalog();
        QString problem = problemWithRuns();
        Table table;
        bool addsWorkload = false;
        try {
            if (problem.isEmpty()) {
                Scenario after = m_document.scenario();
                addBenchmarkRuns(after, m_draft.benchmarkRuns, catalog);
                addsWorkload = after.workloads.size() > m_document.scenario().workloads.size();
                after.benchmarkRuns = m_draft.benchmarkRuns;
                table = benchmarkRunsTable(after, catalog);
                table.rows.resize(std::min(mostRunsShown, table.rows.size()));
                if (std::ranges::none_of(after.benchmarkRuns, [&](const BenchmarkRun& run) {
                        return checkRun(run, after, catalog).expected.has_value();
                    }))
                    problem =
                        tr("The model does not fit on these devices. Check the device count and weight precision.");
            }
        } catch (const InputError& error) {
            problem = toQString(asSentence(error.what()));
        }
        m_runs->setTable(std::move(table));
        m_accept->setEnabled(problem.isEmpty());
        m_problem->setText(
            problem.isEmpty() && addsWorkload ? tr("No workload serves this model, so one will be added.") : problem);
    }

    void apply()
    {
        m_document.edit(tr("Calibrate to a benchmark"), [this](Scenario& scenario) {
            addBenchmarkRuns(scenario, m_draft.benchmarkRuns, *m_document.catalog());
        });
        const std::vector<Workload>& workloads = m_document.scenario().workloads;
        const auto isMeasured = [this](const Workload& workload) {
            return generatesText(workload.job.kind) && workload.job.model.id == m_draft.benchmarkRuns.front().model;
        };
        if (const auto found = std::ranges::find_if(workloads, isMeasured);
            found != workloads.end() && !isMeasured(workloads[m_document.workload()]))
            m_document.selectWorkload(static_cast<size_t>(found - workloads.begin()));
        accept();
    }

    Document& m_document;
    Scenario m_draft; ///< Holds only the runs.
    std::list<Field> m_fields;
    std::map<std::string, QString> m_badText;
    TableCard* m_runs = new TableCard;
    PlainLabel* m_problem = paragraph({}, TextStyle::Caution);
    QPushButton* m_accept = makeButton(tr("Calibrate"), ButtonStyle::Primary);
};

void askAboutResults(Document& document, const std::vector<BenchmarkResult>& results, QWidget* parent)
{
    if (capacityRuns(results, document.scenario(), *document.catalog()).empty()) {
        return showProblem(parent, QObject::tr("This benchmark cannot be used for calibration."),
                           toQString(asSentence(noCapacityInWords(results))));
    }
    auto* dialog = new BenchmarkDialog(document, results, parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    if (auto* window = qobject_cast<MainWindow*>(parent))
        QObject::connect(dialog, &QDialog::accepted, window, [window] { window->showCompareTab("Launch"); });
    dialog->open();
}

void openBenchmarkResult(Document& document, const QString& path, QWidget* parent)
{
    auto* job = new BackgroundJob(parent);
    QObject::connect(job, &BackgroundJob::finished, job, &QObject::deleteLater);
    QObject::connect(job, &BackgroundJob::failed, parent, [parent](const QString& message) {
        showProblem(parent, QObject::tr("The benchmark result could not be read."), message);
    });
    job->start([&document, parent, catalog = document.catalog(), path](const BackgroundJob::Run& run) {
        const std::vector<BenchmarkResult> results = loadBenchmarkResults(path.toStdString(), *catalog);
        run.deliver([&document, parent, results] { askAboutResults(document, results, parent); });
    });
}

} // namespace

void chooseBenchmarkResult(Document& document, QWidget* parent)
{
    if (const QString path = QFileDialog::getOpenFileName(parent, QObject::tr("Open a benchmark result"));
        !path.isEmpty())
        openBenchmarkResult(document, path, parent);
}

void addBenchmarkImport(MainWindow& window)
{
    window.addCommand(MainWindow::Menu::File, QObject::tr("Calibrate to a &benchmark…"), {},
                      [&window] { chooseBenchmarkResult(window.document(), &window); });
    window.addFileHandler([&window](const QString& path) {
        constexpr qint64 enoughToTell = 1 << 18;
        QFile file(path);
        const bool isResult = QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) &&
                              startsAsBenchmarkResult(file.read(enoughToTell).toStdString());
        if (isResult)
            openBenchmarkResult(window.document(), path, &window);
        return isResult;
    });
}

} // namespace ridgepoint
