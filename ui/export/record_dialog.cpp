#include "ui/export/record_dialog.h"

#include "core/input_error.h"
#include "core/text.h"
#include "report/record/reprice_words.h"
#include "report/subject.h"
#include "store/files.h"
#include "ui/document.h"
#include "ui/export/actuals_dialog.h"
#include "ui/export/report_exporter.h"
#include "ui/main_window.h"
#include "ui/scenario_files.h"
#include "ui/widgets/card.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/table_view.h"

#include <QBoxLayout>
#include <QDir>
#include <QFileDialog>
#include <QFileInfo>
#include <QPushButton>
#include <QScreen>
#include <QScrollArea>

namespace ridgepoint {

RecordDialog::RecordDialog(std::shared_ptr<const DecisionRecord> record, MainWindow& window)
    : QDialog(&window), m_record(std::move(record)), m_window(window)
{
    setWindowTitle("Decision record");
    auto* whole = new QVBoxLayout(this);
    auto* scroll = new QScrollArea;
    scroll->setAccessibleName("Decision record");
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setWidgetResizable(true);
    scroll->setWidget(makeContent());
    whole->addWidget(scroll, 1);

    auto* buttons = new QHBoxLayout;
    whole->addLayout(buttons);
    const auto add = [&](const QString& text, auto run, ButtonStyle style = ButtonStyle::Normal) {
        QPushButton* button = makeButton(text, style);
        button->setDefault(style == ButtonStyle::Primary);
        buttons->addWidget(button);
        connect(button, &QPushButton::clicked, this, run);
    };
    add("Save PDF…", [this] { saveAttachment(ReportFile::Pdf); });
    add("Save workbook…", [this] { saveAttachment(ReportFile::Workbook); });
    add("Edit scenario at current prices", [this] { openScenario(); });
    add("Check a bill…", [this] {
        auto* dialog = new ActualsDialog(m_record, this);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->open();
    });
    buttons->addStretch();
    add("Close", [this] { reject(); });
    add(
        "Reprice", [this] { startRepricing(); }, ButtonStyle::Primary);
    resize(QSize(1040, 720).boundedTo(screen()->availableSize() - QSize(40, 70)));
    connect(&m_job, &BackgroundJob::failed, this,
            [this](const QString& cause) { showProblem(this, "The record could not be repriced.", cause); });
}

QWidget* RecordDialog::makeContent()
{
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins({});
    column->addWidget(paragraph(toQString(reportTitle(m_record->scenario)), TextStyle::Title));
    column->addWidget(paragraph(toQString(recordByline(*m_record)), TextStyle::Muted));

    m_repricing = new Card("Repriced");
    m_verdict = paragraph({}, TextStyle::Heading);
    m_changes = paragraph();
    m_moves = new TableView("What changed");
    m_moves->setFitsRows(true);
    m_repricing->body()->addWidget(m_verdict);
    m_repricing->body()->addWidget(m_changes);
    m_repricing->body()->addWidget(m_moves);
    column->addWidget(m_repricing);
    m_repricing->hide();

    auto* approved = new Card("As approved");
    approved->body()->addWidget(paragraph(toQString(m_record->results.headline), TextStyle::Heading));
    approved->body()->addWidget(paragraph(toQString(join(m_record->results.reasons, " "))));
    if (Table table = approvedTable(*m_record); !table.rows.empty()) {
        auto* view = new TableView("Options as approved");
        view->setFitsRows(true);
        approved->body()->addWidget(view);
        if (!table.note.empty())
            approved->body()->addWidget(paragraph(toQString(table.note), TextStyle::Muted));
        view->setTable(std::move(table));
    }
    column->addWidget(approved);
    column->addStretch();
    return content;
}

void RecordDialog::startRepricing()
{
    m_job.start([this, record = m_record, catalog = m_window.document().catalog()](const BackgroundJob::Run& run) {
        run.deliver([this, repricing = reprice(*record, catalog, today())] { showRepricing(repricing); });
    });
}

void RecordDialog::showRepricing(const Repricing& repricing)
{
    std::vector<std::string> sentences = repricingInWords(*m_record, repricing);
    m_verdict->setText(toQString(sentences.front()));
    sentences.erase(sentences.begin());
    m_changes->setText(toQString(join(sentences, "\n")));
    m_moves->setTable(movesTable(*m_record, repricing));
    m_moves->setVisible(!repricing.moves.empty());
    m_repricing->show();
    findChild<QScrollArea*>()->ensureVisible(0, 0);
}

void RecordDialog::saveAttachment(ReportFile file)
{
    const QFileInfo record(toQString(m_record->fileName));
    const QString path = askForReportPath(this, file, record.dir().filePath(record.completeBaseName()));
    if (path.isEmpty())
        return;
    try {
        writeFileSafely(path.toStdString(), file == ReportFile::Pdf ? m_record->pdf : m_record->workbook);
    } catch (const std::exception& error) {
        showProblem(this, "The " + toQString(labelOf(file)) + " was not saved.", error.what());
    }
}

void RecordDialog::openScenario()
{
    try {
        if (m_window.files().replaceScenario(scenarioForToday(*m_record, *m_window.document().catalog())))
            accept();
    } catch (const InputError& error) {
        showProblem(this, "The scenario could not be opened.", error.what());
    }
}

} // namespace ridgepoint
