#include "ui/export/actuals_dialog.h"

#include "core/input_error.h"
#include "core/numbers.h"
#include "core/text.h"
#include "present/text/phrases.h"
#include "report/record/actuals_words.h"
#include "store/files.h"
#include "store/logs/reader.h"
#include "store/prices/quote_cells.h"
#include "ui/export/report_exporter.h"
#include "ui/widgets/cell_delegate.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/table_view.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDate>
#include <QFileDialog>
#include <QFileInfo>
#include <QHeaderView>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QScreen>
#include <QStackedWidget>
#include <QTableWidget>
#include <QTreeWidget>

#include <algorithm>
#include <utility>

namespace ridgepoint {

namespace {

constexpr int typedTotalsPage = 0, billLinesPage = 1;

double sumOfBillLine(const BillLine& line)
{
    double sum = 0;
    for (const auto& [first, month] : line.months)
        sum += month.amount;
    return sum;
}

} // namespace

ActualsDialog::ActualsDialog(std::shared_ptr<const DecisionRecord> record, QWidget* parent)
    : QDialog(parent), m_record(std::move(record)), m_rates(ratesOf(*m_record)), m_sources(new QStackedWidget),
      m_rate(new QLineEdit), m_rateLabel(new PlainLabel), m_sourceName(new PlainLabel({}, TextStyle::Strong)),
      m_verdict(paragraph({}, TextStyle::Heading)), m_words(paragraph()), m_supplier(new QComboBox),
      m_progress(new QProgressBar), m_months(new TableView(tr("Approved vs. billed"))),
      m_type(makeButton(tr("Enter monthly totals"))), m_cancel(makeButton(tr("Stop reading"))),
      m_save(makeButton(tr("Save as PDF…"), ButtonStyle::Primary))
{
    QPushButton *open = makeButton(tr("Open a bill…")), *close = makeButton(tr("Close"));
    m_sources->addWidget(makeTotalsPage());
    m_sources->addWidget(makeLinesPage());
    m_sourceName->setElided(true);
    m_rate->setAccessibleName(tr("Exchange rate"));
    m_rate->setFixedWidth(100);
    m_supplier->setAccessibleName(tr("Portion of the approval"));
    m_supplier->addItem(tr("Compare with the full approval"), QString());
    for (const RecordedSupplier& supplier : m_record->results.suppliers)
        m_supplier->addItem(tr("Compare with %1's portion").arg(toQString(supplier.name)), toQString(supplier.name));
    m_progress->setAccessibleName(tr("Reading the bill"));
    m_progress->setTextVisible(false);

    auto *top = new QHBoxLayout, *buttons = new QHBoxLayout, *columns = new QHBoxLayout;
    auto *left = new QVBoxLayout, *right = new QVBoxLayout;
    top->addWidget(m_sourceName, 1);
    top->addWidget(m_type);
    top->addWidget(open);
    left->addLayout(top);
    left->addWidget(m_sources, 1);
    right->addWidget(m_supplier, 0, Qt::AlignLeft);
    right->addWidget(m_verdict);
    right->addWidget(m_words);
    right->addWidget(m_months, 1);
    columns->setSpacing(18);
    columns->addLayout(left, 4);
    columns->addLayout(right, 5);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_progress, m_cancel, m_rateLabel, m_rate})
        buttons->addWidget(widget);
    buttons->addStretch();
    buttons->addWidget(close);
    buttons->addWidget(m_save);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(18, 16, 18, 14);
    layout->addLayout(columns, 1);
    layout->addLayout(buttons);
    for (QPushButton* button : {open, close, m_type, m_cancel, m_save})
        button->setAutoDefault(false);
    setObjectName("actuals");
    setWindowTitle(tr("Approved vs. billed"));
    resize(QSize(1180, 640).boundedTo(screen()->availableSize() - QSize(40, 70)));

    const auto endReading = [this] {
        m_progress->hide();
        m_cancel->hide();
    };
    connect(open, &QPushButton::clicked, this, [this] {
        const QString path =
            QFileDialog::getOpenFileName(this, tr("Open a bill"), {}, tr("Bills (*.csv *.tsv *.txt);;All files (*)"));
        if (!path.isEmpty())
            openBill(path);
    });
    connect(m_type, &QPushButton::clicked, this, [this] { showSource(typedTotalsPage); });
    connect(m_cancel, &QPushButton::clicked, this, [this, endReading] {
        m_job.cancel();
        endReading();
    });
    connect(m_rate, &QLineEdit::textEdited, this, [this](const QString& text) {
        m_rates.erase(m_unrated);
        if (const double typed = parseTypedNumber(text.toStdString()).value_or(0); typed > 0)
            m_rates[m_unrated] = typed;
        refresh();
    });
    connect(m_rate, &QLineEdit::editingFinished, this, &ActualsDialog::refresh, Qt::QueuedConnection);
    connect(m_supplier, &QComboBox::activated, this, &ActualsDialog::refresh);
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_save, &QPushButton::clicked, this, &ActualsDialog::savePdf);
    connect(&m_job, &BackgroundJob::finished, this, endReading);
    connect(&m_job, &BackgroundJob::failed, this,
            [this](const QString& cause) { showProblem(this, tr("The bill could not be read."), cause); });
    endReading();
    showSource(typedTotalsPage);
}

QWidget* ActualsDialog::makeTotalsPage()
{
    const RecordedResults& results = m_record->results;
    const auto months = static_cast<int>(std::max(results.monthly.size(), results.monthlyHours.size() + 1));
    m_totals = new QTableWidget(0, 3);
    m_totals->setAccessibleName(tr("Monthly totals"));
    m_totals->setHorizontalHeaderLabels({tr("Month"), tr("Billed"), tr("GPU-hours (optional)")});
    m_totals->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    m_totals->verticalHeader()->hide();
    m_totals->setTabKeyNavigation(false);
    for (QDate month = QDate::fromString(toQString(formatDate(results.date).substr(0, 7)), u"yyyy-MM"); month.isValid();
         month = month.addMonths(1)) {
        const QString name = month.toString(u"yyyy-MM");
        if (approvedMonthOf(*m_record, parseDate(name.toStdString()).value_or(results.date)) >= months ||
            m_totals->rowCount() > months)
            break;
        const bool signing = approvedMonthOf(*m_record, parseDate(name.toStdString()).value_or(results.date)) == 0;
        auto* item = new QTableWidgetItem(signing ? tr("%1, at signing").arg(name) : name);
        item->setFlags(Qt::ItemIsEnabled);
        m_totals->insertRow(m_totals->rowCount());
        m_totals->setItem(m_totals->rowCount() - 1, 0, item);
    }
    m_currency = new QComboBox;
    m_currency->setAccessibleName(tr("Currency of the totals"));
    for (const auto& [code, rate] : m_rates)
        m_currency->addItem(tr("Amounts in %1").arg(toQString(code)), toQString(code));
    m_currency->setCurrentIndex(m_currency->findData("USD"));
    connect(m_totals, &QTableWidget::itemChanged, this, &ActualsDialog::refresh);
    connect(m_currency, &QComboBox::activated, this, &ActualsDialog::refresh);

    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins({});
    column->addWidget(m_currency);
    column->addWidget(m_totals);
    return page;
}

QWidget* ActualsDialog::makeLinesPage()
{
    m_match = new QLineEdit;
    m_match->setAccessibleName(tr("Filter line items"));
    m_match->setPlaceholderText(tr("Include only line items with these words, such as H100"));
    m_lines = new QTreeWidget;
    m_lines->setAccessibleName(tr("Line items"));
    m_lines->setHeaderLabels({tr("Line item"), tr("Billed")});
    m_lines->setRootIsDecorated(false);
    m_lines->setUniformRowHeights(true);
    m_lines->setTextElideMode(Qt::ElideMiddle);
    m_lines->header()->setStretchLastSection(false);
    m_lines->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_lines->setColumnWidth(1, 130);
    connect(m_match, &QLineEdit::textChanged, this, &ActualsDialog::pickMatching);
    connect(m_lines, &QTreeWidget::itemChanged, this, &ActualsDialog::refresh);

    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins({});
    column->addWidget(m_match);
    column->addWidget(m_lines);
    return page;
}

void ActualsDialog::openBill(const QString& path)
{
    const QFileInfo file(path);
    m_progress->setValue(0);
    m_progress->show();
    m_cancel->show();
    m_job.start([this, path = path.toStdString(), name = file.fileName(),
                 size = static_cast<double>(file.size() + 1) * units::byte](const BackgroundJob::Run& run) {
        int shown = 0;
        const auto progress = [&](Bytes read) {
            if (const auto percent = static_cast<int>(100 * std::min(read / size, 1.0));
                percent != std::exchange(shown, percent))
                run.deliver([this, percent] { m_progress->setValue(percent); });
            return !run.cancelled();
        };
        try {
            run.deliver([this, name, lines = readBill(path, progress)] { listLines(lines, name); });
        } catch (const ReadingCancelled&) {
            return;
        }
    });
}

void ActualsDialog::listLines(std::vector<BillLine> lines, const QString& name)
{
    m_bill = std::move(lines);
    std::ranges::stable_sort(m_bill, std::greater(), sumOfBillLine);
    QList<QTreeWidgetItem*> items;
    for (const BillLine& line : m_bill) {
        auto* item = new QTreeWidgetItem(
            {toQString(line.name), toQString(formatFixed(sumOfBillLine(line), 2) + " " + line.currency)});
        item->setToolTip(0, plainTip(item->text(0)));
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        item->setCheckState(0, Qt::Checked);
        items.push_back(item);
    }
    const QSignalBlocker quiet(m_match);
    m_match->clear();
    m_lines->clear();
    m_lines->addTopLevelItems(items);
    m_lines->setWindowTitle(name);
    if (const RecordedSupplier* supplier = supplierOfBill(*m_record, m_bill))
        m_supplier->setCurrentIndex(m_supplier->findData(toQString(supplier->name)));
    showSource(billLinesPage);
}

void ActualsDialog::showSource(int page)
{
    m_sources->setCurrentIndex(page);
    m_sourceName->setText(page == billLinesPage ? m_lines->windowTitle()
                                                : tr("Enter monthly totals or open a FOCUS bill"));
    m_type->setVisible(page == billLinesPage);
    refresh();
}

void ActualsDialog::pickMatching()
{
    {
        const QSignalBlocker onlyOnce(m_lines);
        for (int row = 0; row < m_lines->topLevelItemCount(); ++row) {
            QTreeWidgetItem& item = *m_lines->topLevelItem(row);
            const bool matches = matchesWords(item.text(0), m_match->text());
            item.setCheckState(0, matches ? Qt::Checked : Qt::Unchecked);
            item.setHidden(!matches);
        }
    }
    refresh();
}

std::vector<BillLine> ActualsDialog::pickedLines() const
{
    std::vector<BillLine> picked;
    if (m_sources->currentIndex() == billLinesPage) {
        for (int row = 0; row < m_lines->topLevelItemCount(); ++row) {
            if (m_lines->topLevelItem(row)->checkState(0) == Qt::Checked)
                picked.push_back(m_bill[row]);
        }
        return picked;
    }
    BillLine typed{"Monthly totals, as entered", m_currency->currentData().toString().toStdString()};
    for (int row = 0; row < m_totals->rowCount(); ++row) {
        const std::string month = m_totals->item(row, 0)->text().left(7).toStdString();
        const auto numberIn = [&](int column) -> std::optional<double> {
            const std::string text =
                m_totals->item(row, column) ? m_totals->item(row, column)->text().trimmed().toStdString() : "";
            const std::optional<double> number = accountingAmount(text);
            if (!number && !text.empty())
                throw InputError("", "", inQuotes(text) + ", in " + month + ", is not a number");
            if (const std::string code = priceWords(text).currency;
                !code.empty() && (code == "$" ? "USD" : code) != typed.currency)
                throw InputError(
                    "", "", inQuotes(text) + " is not in " + typed.currency + "; choose its currency above the table");
            return number;
        };
        if (const std::optional<double> amount = numberIn(1))
            typed.months[parseDate(month).value_or(Date{})] = {.amount = *amount,
                                                               .deviceHours = numberIn(2).value_or(0)};
    }
    if (!typed.months.empty())
        picked.push_back(std::move(typed));
    return picked;
}

void ActualsDialog::refresh()
{
    m_actuals.reset();
    std::vector<std::string> sentences;
    try {
        const std::vector<BillLine> picked = pickedLines();
        const auto unrated =
            std::ranges::find_if(picked, [&](const BillLine& line) { return !m_rates.contains(line.currency); });
        if (unrated != picked.end() && unrated->currency != m_unrated && !m_rate->hasFocus()) {
            m_unrated = unrated->currency;
            m_rate->clear();
        }
        if (picked.empty()) {
            sentences = {"Approved: " + m_record->results.headline + ".",
                         m_sources->currentIndex() == billLinesPage
                             ? "Select the line items that belong to this decision."
                             : "Enter what was billed to see the variance and the forecast."};
        } else if (unrated != picked.end()) {
            sentences = {"The bill is in " + unrated->currency + ".", "Enter its exchange rate below."};
        } else {
            m_actuals = actualsOf(*m_record, picked, m_rates, m_supplier->currentData().toString().toStdString());
            sentences = actualsInWords(*m_record, *m_actuals);
        }
    } catch (const InputError& error) {
        sentences = {asSentence(error.cause())};
    }
    m_verdict->setText(toQString(sentences.front()));
    m_words->setText(toQString(join({sentences.begin() + 1, sentences.end()}, "\n")));
    m_rateLabel->setText(tr("US dollars per %1").arg(toQString(m_unrated)));
    m_rateLabel->setVisible(!m_unrated.empty());
    m_rate->setVisible(!m_unrated.empty());
    m_months->setTable(m_actuals ? actualsTable(*m_record, *m_actuals) : Table());
    m_save->setEnabled(m_actuals.has_value());
}

void ActualsDialog::savePdf()
{
    const QString path = askForReportPath(this, ReportFile::Pdf, tr("Approved vs. billed"));
    try {
        if (!path.isEmpty() && m_actuals)
            writeFileSafely(path.toStdString(), actualsPdf(*m_record, *m_actuals));
    } catch (const std::exception& error) {
        showProblem(this, tr("The PDF was not saved."), error.what());
    }
}

} // namespace ridgepoint
