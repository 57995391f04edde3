#include "ui/catalog/import_dialog.h"

#include "core/numbers.h"
#include "core/text.h"
#include "present/text/phrases.h"
#include "store/files.h"
#include "store/prices/price_file.h"
#include "ui/catalog/import_history.h"
#include "ui/catalog/import_questions.h"
#include "ui/catalog/record_list.h"
#include "ui/compare/hardware_dialog.h"
#include "ui/document.h"
#include "ui/widgets/card.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/table_view.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QProgressBar>
#include <QPushButton>
#include <QScreen>
#include <QScrollArea>
#include <QVBoxLayout>

#include <algorithm>

namespace ridgepoint {

namespace {

constexpr int allPreviewRows = -1;
constexpr int implausiblePreviewRows = -2;

Cell previewPriceCell(double dollars)
{
    return dollars > 0 ? numberCell(formatFixed(dollars, dollars < 1 ? 3 : 2), dollars) : Cell();
}

Cell previewCell(const Catalog& catalog, const ListedPrice& price, size_t column)
{
    const bool skipped = price.outcome == PriceOutcome::Skipped;
    const std::string device = price.accelerator ? price.accelerator->shortName : price.device;
    switch (column) {
    case 0:
        return textCell(std::string(labelOf(price.outcome)) + (price.implausible ? ", implausible" : ""),
                        price.implausible                        ? Tone::Caution
                        : price.outcome <= PriceOutcome::Changed ? Tone::Good
                                                                 : Tone::Muted);
    case 1:
        return {catalogValueName(catalog, "provider", price.provider)};
    case 2:
        return textCell(price.devices > 0 && !device.empty() ? formatNumber(price.devices, 5) + " × " + device
                                                             : device);
    case 3:
        return {price.namedHere ? price.tier : price.instance};
    case 4:
        return {price.region};
    case 5:
        return {std::string(labelOf(price.plan))};
    case 6:
        return previewPriceCell(price.usdPerMachineHour());
    case 7:
        return previewPriceCell(price.outcome == PriceOutcome::Unchanged ? 0 : price.earlierUsdPerHour);
    default:
        return textCell(
            price.reason.empty()
                ? price.termsInWords() + (price.termsInWords().empty() || price.note.empty() ? "" : ". ") + price.note
                : price.reason + (skipped && price.line > 0 ? " (line " + std::to_string(price.line) + ")" : ""),
            price.implausible ? Tone::Caution : Tone::Muted);
    }
}

/// What needs a look comes first.
std::vector<const ListedPrice*> previewRows(const PriceList& list, int shown)
{
    std::vector<const ListedPrice*> rows;
    for (const auto* prices : {&list.prices, &list.skipped}) {
        for (const ListedPrice& price : *prices) {
            if (shown == allPreviewRows ||
                (shown == implausiblePreviewRows ? price.implausible : shown == static_cast<int>(price.outcome)))
                rows.push_back(&price);
        }
    }
    const auto rank = [](const ListedPrice* price) {
        return price->implausible                        ? -2
               : price->outcome == PriceOutcome::Changed ? -1
                                                         : static_cast<int>(price->outcome);
    };
    std::stable_sort(rows.begin(), rows.end(),
                     [&](const ListedPrice* a, const ListedPrice* b) { return rank(a) < rank(b); });
    return rows;
}

std::string previewNotices(const ImportPreview& preview)
{
    std::vector<std::string> notices = preview.list.notices;
    if (const size_t flagged = preview.implausibleCount())
        notices.insert(notices.begin(), formatCount(static_cast<double>(flagged), "price") +
                                            (flagged == 1 ? " is" : " are") + " implausible.");
    if (preview.count(PriceOutcome::Skipped) > preview.list.skipped.size())
        notices.emplace_back("Only the first few skipped prices are listed for each reason.");
    return join(notices, " ");
}

} // namespace

ImportDialog::ImportDialog(Document& document, const QString& path, QWidget* parent)
    : ImportDialog(document, path.toStdString(), nullptr, parent)
{
}

ImportDialog::ImportDialog(Document& document, std::shared_ptr<const PriceList> list, QWidget* parent)
    : ImportDialog(document, "", std::move(list), parent)
{
}

ImportDialog::ImportDialog(Document& document, std::string path, std::shared_ptr<const PriceList> list, QWidget* parent)
    : QDialog(parent), m_document(document), m_path(std::move(path)), m_list(std::move(list)),
      m_summary(paragraph(tr("Reading…"), TextStyle::Heading)), m_notices(paragraph({}, TextStyle::Muted)),
      m_reason(paragraph({}, TextStyle::Muted)), m_progress(new QProgressBar),
      m_questions(new ImportQuestions([this] { startPreview(); })), m_questionArea(new QScrollArea),
      m_shown(new QComboBox), m_table(new TableView(tr("Import preview"))),
      m_import(makeButton(tr("Import"), ButtonStyle::Primary))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Import prices"));
    m_shown->setAccessibleName(tr("Prices shown"));
    m_shown->addItem(tr("All prices"), allPreviewRows);
    for (size_t i = 0; i < enumNames<PriceOutcome>.size(); ++i)
        m_shown->addItem(toQString(enumNames<PriceOutcome>[i].label), static_cast<int>(i));
    m_shown->addItem(tr("Implausible"), implausiblePreviewRows);
    connect(m_shown, &QComboBox::currentIndexChanged, this, &ImportDialog::showRows);
    connect(&m_job, &BackgroundJob::finished, m_progress, &QWidget::hide);
    connect(&m_job, &BackgroundJob::failed, this, [this](const QString& message) {
        m_preview.reset();
        showRows();
        m_summary->setText(tr("This file cannot be imported."));
        m_notices->setText(message);
    });
    layOut();
    startPreview();
}

void ImportDialog::layOut()
{
    m_progress->setAccessibleName(tr("Import progress"));
    m_progress->setTextVisible(false);
    m_progress->setFixedWidth(200);
    m_questionArea->setWidget(m_questions);
    m_questionArea->setWidgetResizable(true);
    m_questionArea->setFrameShape(QFrame::NoFrame);
    m_questionArea->setFocusPolicy(Qt::NoFocus);
    m_questionArea->setFixedWidth(335);
    m_questionArea->hide();
    auto* card = new Card(tr("Preview"));
    card->addHeaderWidget(m_shown);
    card->body()->addWidget(m_table, 1);
    card->body()->addWidget(m_reason);
    // The last column is too narrow for a sentence.
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& index) {
        m_reason->setText(index.siblingAtColumn(m_table->model()->columnCount() - 1).data().toString());
    });
    auto* middle = new QHBoxLayout;
    middle->addWidget(m_questionArea);
    middle->addWidget(card, 1);
    auto* buttons = new QDialogButtonBox;
    buttons->addButton(m_import, QDialogButtonBox::AcceptRole);
    buttons->addButton(makeButton(tr("Cancel")), QDialogButtonBox::RejectRole);
    QPushButton* asQuotes = makeButton(tr("Add to this scenario as quotes…"));
    asQuotes->setObjectName("asQuotes");
    asQuotes->setToolTip(plainTip(tr("Keeps purchases, leases and ramps, and does not change the catalog.")));
    buttons->addButton(asQuotes, QDialogButtonBox::ActionRole);
    asQuotes->hide();
    connect(asQuotes, &QPushButton::clicked, this, [this] {
        reject();
        addQuoteSheet(m_document, parentWidget(), toQString(m_path));
    });
    connect(buttons, &QDialogButtonBox::accepted, this, &ImportDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* bottom = new QHBoxLayout;
    bottom->addWidget(m_progress);
    bottom->addWidget(buttons, 1);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_summary);
    layout->addWidget(m_notices);
    layout->addLayout(middle, 1);
    layout->addLayout(bottom);
    resize(QSize(1380, 740).boundedTo(screen()->availableSize()));
}

void ImportDialog::startPreview()
{
    m_import->setEnabled(false);
    m_progress->setValue(0);
    m_progress->show();
    m_job.start([this, path = m_path, kept = m_list, options = m_questions->options(), current = m_document.catalog(),
                 shipped = m_document.store().shipped(), day = today()](const BackgroundJob::Run& run) {
        int reported = 0;
        const ReadProgress progress = [&](double share) {
            if (run.cancelled())
                throw std::runtime_error("cancelled");
            if (const int percent = static_cast<int>(share * 100); percent != std::exchange(reported, percent))
                run.deliver([this, percent] { m_progress->setValue(percent); });
        };
        PriceList list = kept ? *kept : readPriceFile(path, options, progress);
        if (!kept && list.format == PriceFormat::AwsList)
            run.deliver([this, copy = std::make_shared<const PriceList>(list)] { m_list = copy; });
        auto preview =
            std::make_shared<const ImportPreview>(previewImport(std::move(list), options, current, *shipped, day));
        run.deliver([this, preview] { showPreview(preview); });
    });
}

void ImportDialog::showPreview(std::shared_ptr<const ImportPreview> preview)
{
    m_preview = std::move(preview);
    const PriceList& list = m_preview->list;
    m_summary->setText(toQString(list.name + " (" + std::string(labelOf(list.format)) + "): " + m_preview->summary()));
    m_notices->setText(toQString(previewNotices(*m_preview)));
    const bool skippedImplausible = m_questions->options().skipImplausible;
    m_questions->askWhatIsNew(*m_preview);
    if (m_questions->options().skipImplausible != skippedImplausible)
        return startPreview();
    m_questionArea->setVisible(!m_questions->isEmpty());
    m_import->setEnabled(m_preview->bringsAnything());
    findChild<QPushButton*>("asQuotes")->setVisible(list.format == PriceFormat::Quotes && !m_path.empty());
    showRows();
}

void ImportDialog::showRows()
{
    if (!m_preview)
        return m_table->setRows({});
    if (const auto& shared = m_preview->list.shared) {
        std::vector<std::vector<Cell>> rows;
        for (const ImportedTables& import : shared->imports)
            rows.push_back({{"Price list"}, {import.info.name}, {import.info.date}});
        for (const auto& [key, edit] : shared->edits)
            rows.push_back({{edit.hidden ? "Hidden record"
                             : edit.own  ? "Custom record"
                                         : "Edit"},
                            {key.table + ": " + key.id},
                            {edit.date}});
        m_shown->hide();
        return m_table->setRows({{{"Kind"}, {"Name"}, {"Date"}}, rows.size(), [rows](size_t row, size_t column) {
                                     return rows[row][column];
                                 }});
    }
    const std::vector<const ListedPrice*> rows = previewRows(m_preview->list, m_shown->currentData().toInt());
    m_table->setRows({{{"Outcome"},
                       {"Provider"},
                       {"Machine"},
                       {"Instance"},
                       {"Region"},
                       {"Plan"},
                       {"$ per hour", true},
                       {"Previous", true},
                       {"Reason or note"}},
                      rows.size(),
                      [rows, preview = m_preview](size_t row, size_t column) {
                          return previewCell(*preview->catalog, *rows[row], column);
                      }});
    m_reason->clear();
    m_table->selectRow(0);
}

void ImportDialog::reject()
{
    if (!m_document.isUpdatingCatalog())
        QDialog::reject();
}

void ImportDialog::accept()
{
    if (!m_import->isEnabled())
        return;
    try {
        if (!importUndoably(m_document, *m_preview))
            showNotice(parentWidget(), tr("These prices are already in the catalog."), tr("Nothing was changed."));
        // The preview goes before the merged catalog comes, so that a long list is not held twice.
        m_import->setEnabled(false);
        m_preview.reset();
        m_list.reset();
        showRows();
        m_document.reloadCatalog();
        QDialog::accept();
    } catch (const std::exception& error) {
        showProblem(this, tr("The prices could not be imported."), QString::fromUtf8(error.what()));
    }
}

} // namespace ridgepoint
