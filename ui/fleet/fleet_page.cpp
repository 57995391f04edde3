#include "ui/fleet/fleet_page.h"

#include "core/input_error.h"
#include "fleet/scenario_after.h"
#include "present/fleet/words.h"
#include "report/pdf/fleet_report.h"
#include "store/files.h"
#include "store/logs/example.h"
#include "store/logs/reader.h"
#include "ui/compare/hardware_dialog.h"
#include "ui/document.h"
#include "ui/fleet/terms_form.h"
#include "ui/widgets/card.h"
#include "ui/widgets/plain_text.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QGuiApplication>
#include <QInputDialog>
#include <QMainWindow>
#include <QProgressBar>
#include <QPushButton>
#include <QStackedWidget>
#include <QStatusBar>

#include <sstream>

namespace ridgepoint {

FleetPage::FleetPage(Document& document, std::function<void(Scenario)> openScenario)
    : m_document(document), m_stack(new QStackedWidget), m_terms(new FleetTermsForm([this] { refresh(); })),
      m_view(new FleetReviewView(std::move(openScenario))), m_fileName(new PlainLabel({}, TextStyle::Strong)),
      m_fileFacts(paragraph({}, TextStyle::Small)), m_progress(new QProgressBar), m_progressCard(makeProgressCard())
{
    auto* loaded = new QWidget;
    auto* columns = new QHBoxLayout(loaded);
    columns->setContentsMargins({});
    columns->setSpacing(8);
    columns->addWidget(makeSidebar());
    columns->addWidget(m_view, 1);
    m_stack->addWidget(makeWelcome());
    m_stack->addWidget(loaded);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_progressCard);
    layout->addWidget(m_stack, 1);
    m_progressCard->hide();

    m_terms->setCatalog(*document.catalog());
    connect(&document, &Document::catalogChanged, this, [this] {
        m_terms->setCatalog(*m_document.catalog());
        refresh();
    });
    connect(&m_job, &BackgroundJob::finished, m_progressCard, &QWidget::hide);
    connect(&m_job, &BackgroundJob::failed, this,
            [this](const QString& message) { showProblem(this, tr("The log could not be read."), message); });
}

QWidget* FleetPage::makeWelcome()
{
    auto* card = new Card;
    card->setFixedWidth(780);
    QVBoxLayout* body = card->body();
    body->setSpacing(12);
    body->addWidget(paragraph(tr("The cheapest GPU may be one you already pay for"), TextStyle::Title));
    body->addWidget(paragraph(tr("Open or drop a utilization log to see what sits idle, and whether to keep, share, "
                                 "swap or release each device. To record one, run this for a week:")));
    auto* hardware = new QComboBox;
    hardware->setAccessibleName(tr("Hardware to record"));
    PlainLabel* command = paragraph({}, TextStyle::Muted);
    connect(hardware, &QComboBox::currentIndexChanged, command,
            [command](int index) { command->setText(toQString(recordingCommands.at(index).command)); });
    for (const RecordingCommand& each : recordingCommands)
        hardware->addItem(toQString(each.hardware));
    body->addWidget(hardware, 0, Qt::AlignLeft);
    body->addWidget(command);
    QPushButton* open = makeButton(tr("Open a log…"), ButtonStyle::Primary);
    QPushButton* example = makeButton(tr("Load sample data"));
    QPushButton* copy = makeButton(tr("Copy the command"));
    auto* buttons = new QHBoxLayout;
    for (QPushButton* button : {open, example, copy})
        buttons->addWidget(button);
    buttons->addStretch();
    body->addLayout(buttons);
    body->addWidget(paragraph(toQString(logFormatsInWords()), TextStyle::Small));
    connect(open, &QPushButton::clicked, this, &FleetPage::chooseFiles);
    connect(example, &QPushButton::clicked, this, &FleetPage::openExample);
    connect(copy, &QPushButton::clicked, this, [command] { QGuiApplication::clipboard()->setText(command->text()); });

    auto* welcome = new QWidget;
    auto* middle = new QHBoxLayout;
    middle->addStretch();
    middle->addWidget(card);
    middle->addStretch();
    auto* layout = new QVBoxLayout(welcome);
    layout->addStretch(2);
    layout->addLayout(middle);
    layout->addStretch(3);
    return welcome;
}

QWidget* FleetPage::makeSidebar()
{
    auto* card = new Card;
    card->setFixedWidth(270);
    QPushButton* another = makeButton(tr("Open another log…"));
    connect(another, &QPushButton::clicked, this, &FleetPage::chooseFiles);
    m_fileName->setElided(true);
    QVBoxLayout* body = card->body();
    body->addWidget(m_fileName);
    body->addWidget(m_fileFacts);
    body->addWidget(another);
    body->addSpacing(10);
    body->addWidget(m_terms);
    body->addStretch();
    QPushButton* own = makeButton(tr("Add to owned GPUs…"));
    own->setToolTip(plainTip(tr("Make the devices freed by this review available to the open scenario's workloads.")));
    connect(own, &QPushButton::clicked, this, [this] {
        if (const std::vector<OwnedDevices> owned = ownedDevicesOf(*m_review); owned.empty())
            showNotice(this, tr("Select the accelerator first."));
        else
            addOwnedDevices(m_document, this, owned);
    });
    body->addWidget(own);
    QPushButton* save = makeButton(tr("Save the review as PDF…"));
    connect(save, &QPushButton::clicked, this, &FleetPage::choosePdf);
    body->addWidget(save);
    return card;
}

QWidget* FleetPage::makeProgressCard()
{
    auto* card = new Card;
    auto* row = new QHBoxLayout;
    QPushButton* cancel = makeButton(tr("Cancel"));
    m_progress->setAccessibleName(tr("Reading the log"));
    m_progress->setTextVisible(false);
    row->addWidget(new PlainLabel(tr("Reading the log")));
    row->addWidget(m_progress, 1);
    row->addWidget(cancel);
    card->body()->addLayout(row);
    connect(cancel, &QPushButton::clicked, this, [this, card] {
        m_job.cancel();
        card->hide();
    });
    return card;
}

void FleetPage::chooseFiles()
{
    const QStringList paths = QFileDialog::getOpenFileNames(this, tr("Open utilization logs"), m_folder);
    if (!paths.isEmpty())
        open(paths);
}

void FleetPage::open(const QStringList& paths, const LogOptions& options)
{
    std::vector<std::string> files;
    Bytes size = units::byte;
    for (const QString& path : paths) {
        files.push_back(path.toStdString());
        size += static_cast<double>(QFileInfo(path).size()) * units::byte;
    }
    const QFileInfo first(paths.value(0));
    const QString name = paths.size() == 1 ? first.fileName() : tr("%1 logs").arg(paths.size());
    m_folder = first.path();
    m_progress->setValue(0);
    m_progressCard->show();
    m_job.start([this, paths, files, size, name, options](const BackgroundJob::Run& run) {
        int shown = 0;
        LogOptions watched = options;
        watched.progress = [&](Bytes read) {
            if (const auto percent = static_cast<int>(100 * std::min(read / size, 1.0));
                percent != std::exchange(shown, percent))
                run.deliver([this, percent] { m_progress->setValue(percent); });
            return !run.cancelled();
        };
        try {
            run.deliver([this, name, log = std::make_shared<const FleetLog>(readFleetLogs(files, watched))] {
                adopt(log, name);
            });
        } catch (const InputError& error) {
            run.deliver([this, error, paths, options] { refuse(error, paths, options); });
        } catch (const ReadingCancelled&) {
            return;
        }
    });
}

void FleetPage::choosePdf()
{
    QFileDialog dialog(this, tr("Save the review"), QDir(m_folder).filePath("fleet-review.pdf"), tr("PDF (*.pdf)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("pdf");
    if (dialog.exec() == QDialog::Accepted)
        savePdf(dialog.selectedFiles().value(0));
}

void FleetPage::savePdf(const QString& path)
{
    try {
        writeFileSafely(path.toStdString(), fleetReportPdf(*m_review));
        if (auto* frame = qobject_cast<QMainWindow*>(window()))
            frame->statusBar()->showMessage(tr("Saved %1").arg(QDir::toNativeSeparators(path)), 8000);
    } catch (const std::exception& error) {
        showProblem(this, tr("The review could not be saved."), QString::fromUtf8(error.what()));
    }
}

void FleetPage::openExample()
{
    std::istringstream in(exampleFleetLog());
    adopt(std::make_shared<const FleetLog>(readFleetLog(in, "sample data")), tr("Sample data"));
}

void FleetPage::adopt(std::shared_ptr<const FleetLog> log, const QString& name)
{
    m_log.reset();
    m_terms->forgetCards();
    m_log = std::move(log);
    m_fileName->setText(name);
    m_stack->setCurrentIndex(1);
    refresh();
}

void FleetPage::refuse(const InputError& error, const QStringList& paths, LogOptions options)
{
    const bool needsColumns = error.place() == missingHeader || error.place() == "--columns";
    if (!needsColumns && error.place() != missingMetric)
        return showProblem(this, tr("The log could not be read."), QString::fromUtf8(error.what()));
    auto* dialog = new QInputDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("What is in this log?"));
    if (needsColumns) {
        dialog->setLabelText(
            options.columns.empty()
                ? tr("It has no header. If nvidia-smi wrote it, list its columns in order, as passed to --query-gpu:")
                : tr("Those columns do not match the log. List them all in order, as passed to --query-gpu:"));
        dialog->setTextValue(options.columns.empty() ? "timestamp,index,name,utilization.gpu,memory.used,memory.total"
                                                     : toQString(options.columns));
    } else {
        dialog->setLabelText(tr("Its series do not say what they measure. Which metric was queried?"));
        dialog->setComboBoxItems({"DCGM_FI_DEV_GPU_UTIL", "DCGM_FI_DEV_FB_USED", "DCGM_FI_PROF_GR_ENGINE_ACTIVE",
                                  "DCGM_FI_PROF_SM_ACTIVE", "DCGM_FI_DEV_POWER_USAGE"});
    }
    connect(dialog, &QInputDialog::textValueSelected, this,
            [this, paths, options = std::move(options), needsColumns](const QString& answer) mutable {
                (needsColumns ? options.columns : options.metric) = answer.toStdString();
                open(paths, options);
            });
    dialog->open();
}

void FleetPage::refresh()
{
    if (!m_log)
        return;
    m_review = std::make_shared<const FleetReview>(reviewFleet(m_log, m_document.catalog(), m_terms->terms()));
    m_fileFacts->setText(toQString(logInWords(*m_review)));
    m_terms->suit(*m_review);
    m_view->setReview(m_review);
}

} // namespace ridgepoint
