#include "ui/compare/hardware_dialog.h"

#include "core/input_error.h"
#include "core/numbers.h"
#include "core/text.h"
#include "present/decision/quotes.h"
#include "scenario/fields/quote_fields.h"
#include "store/files.h"
#include "store/prices/quote_phrases.h"
#include "store/prices/sheet_quotes.h"
#include "ui/document.h"
#include "ui/forms/field_editor.h"
#include "ui/forms/number_edit.h"
#include "ui/widgets/plain_text.h"

#include <QClipboard>
#include <QDialog>
#include <QDropEvent>
#include <QFileDialog>
#include <QFileInfo>
#include <QGridLayout>
#include <QGuiApplication>
#include <QLineEdit>
#include <QListWidget>
#include <QMimeData>
#include <QPushButton>
#include <QScreen>
#include <QScrollArea>
#include <QShortcut>

#include <functional>
#include <map>

namespace ridgepoint {

namespace {

/// Works on a copy, since a quote that is half typed is no valid part of a scenario.
class HardwareDialog : public QDialog {
public:
    HardwareDialog(Document& document, QWidget* parent)
        : QDialog(parent), m_document(document), m_draft(document.scenario()), m_assumed(m_draft.quotes.size())
    {
        auto* side = new QVBoxLayout;
        side->setSpacing(5);
        side->addWidget(m_names, 1);
        auto* buttons = new QHBoxLayout;
        buttons->addWidget(m_problem, 1);
        const auto addButton = [this](QBoxLayout* to, QPushButton* button, const std::function<void()>& act) {
            to->addWidget(button);
            button->setAutoDefault(false);
            connect(button, &QPushButton::clicked, this, act);
        };
        addButton(side, makeButton(tr("Open a quote sheet…")), [this] { chooseSheet(); });
        addButton(side, makeButton(tr("Paste a quote")), [this] { paste(); });
        addButton(side, makeButton(tr("Add a quote")), [this] { addBlankQuote(); });
        addButton(side, makeButton(tr("Add hardware you own")), [this] { addOwned({.id = "cluster"}); });
        addButton(side, makeButton(tr("Add an existing commitment")),
                  [this] { addOwned({.id = "commitment", .until = units::year, .busyPrice = MoneyRate{}}); });
        addButton(side, m_remove, [this] { remove(); });
        addButton(buttons, makeButton(tr("Cancel")), [this] { reject(); });
        addButton(buttons, m_accept, [this] { apply(); });
        m_accept->setDefault(true);
        m_names->setAccessibleName(tr("Quotes and hardware"));
        m_names->setFixedWidth(220);
        m_names->setSpacing(1);
        m_names->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        m_form->setWidgetResizable(true);
        m_form->setFrameShape(QFrame::NoFrame);
        m_form->setFocusPolicy(Qt::NoFocus);

        auto* layout = new QGridLayout(this);
        layout->setContentsMargins(18, 16, 18, 14);
        layout->setSpacing(12);
        layout->addLayout(side, 0, 0);
        layout->addWidget(m_form, 0, 1);
        layout->setColumnStretch(1, 1);
        layout->addLayout(buttons, 1, 0, 1, 2);
        setObjectName("hardware");
        setWindowTitle(tr("Quotes and your own hardware"));
        setAttribute(Qt::WA_DeleteOnClose);
        setAcceptDrops(true);
        resize(QSize(1040, 660).boundedTo(screen()->availableSize() - QSize(40, 70)));
        connect(m_names, &QListWidget::currentRowChanged, this, [this] { showForm(); });
        connect(new QShortcut(QKeySequence::Paste, this), &QShortcut::activated, this, [this] { paste(); });
        if (m_draft.quotes.empty() && m_draft.owned.empty())
            addBlankQuote();
        else
            listRecords(0);
    }

    void openSheet(const QString& path)
    {
        readSheet(QFileInfo(path).fileName(), [&](const Catalog& catalog, Date date) {
            return loadSheetQuotes(path.toStdString(), catalog, date);
        });
    }

    void addOwned(const OwnedDevices& had, bool replaces = false)
    {
        dropBlankQuote();
        std::erase_if(m_draft.owned, [&](const OwnedDevices& other) { return replaces && other.id == had.id; });
        if (m_draft.owned.size() < maxQuotes)
            addUnderNewId(m_draft.owned, had);
        listRecords(m_draft.quotes.size() + m_draft.owned.size() - 1);
    }

private:
    struct Record {
        const RecordFieldList* list;
        size_t index;

        bool isQuote() const { return list == &hardwareLists().front(); }
    };

    static Quote blankQuote() { return {.id = "quote"}; }

    void dragEnterEvent(QDragEnterEvent* event) override
    {
        if (event->mimeData()->hasUrls())
            event->acceptProposedAction();
    }

    void dropEvent(QDropEvent* event) override
    {
        for (const QUrl& url : event->mimeData()->urls()) {
            if (url.isLocalFile())
                openSheet(url.toLocalFile());
        }
    }

    void chooseSheet()
    {
        const QString path = QFileDialog::getOpenFileName(this, tr("Open a quote sheet"), {},
                                                          tr("Quote sheets (*.csv *.tsv *.txt *.xlsx);;All files (*)"));
        if (!path.isEmpty())
            openSheet(path);
    }

    void paste()
    {
        const std::string text = QGuiApplication::clipboard()->text().toStdString();
        if (trimmed(text).empty())
            return showNotice(this, tr("There is no text on the clipboard."),
                              tr("Copy the quote's cells with their headers, or lines such as “GPUs: 128”."));
        readSheet(tr("the pasted text"), [&](const Catalog& catalog, Date date) {
            return readSheetQuotes(text, "Pasted text", catalog, date);
        });
    }

    void readSheet(const QString& name, const std::function<SheetQuotes(const Catalog&, Date)>& read)
    {
        try {
            const SheetQuotes sheet = read(*m_document.catalog(), m_draft.date.value_or(today()));
            if (m_draft.quotes.size() + sheet.quotes.size() > maxQuotes)
                throw InputError("", "", "a scenario can have at most " + formatCount(maxQuotes, "quote"));
            m_sheetNotes = tr("Read %1 from %2. %3")
                               .arg(toQString(formatCount(static_cast<double>(sheet.quotes.size()), "quote")), name,
                                    toQString(join(sheet.notices, " ")));
            addQuotes(sheet);
        } catch (const InputError& error) {
            showProblem(this, tr("No quote could be read."), QString::fromUtf8(error.what()));
        }
    }

    void addBlankQuote() { addQuotes({.quotes = {SheetQuote{blankQuote()}}}); }

    void dropBlankQuote()
    {
        if (m_draft.quotes.size() == 1 && m_draft.quotes.front() == blankQuote()) {
            m_draft.quotes.clear();
            m_assumed.clear();
        }
    }

    void addQuotes(const SheetQuotes& sheet)
    {
        dropBlankQuote();
        const size_t first = m_draft.quotes.size();
        for (SheetQuote read : sheet.quotes) {
            if (m_draft.quotes.size() == maxQuotes)
                break;
            for (const Quote& other : m_draft.quotes) {
                if (other.currency == read.quote.currency && !read.quote.usdPerCurrency)
                    read.quote.usdPerCurrency = other.usdPerCurrency;
            }
            addUnderNewId(m_draft.quotes, read.quote);
            m_assumed.push_back(read.assumed);
        }
        listRecords(first);
    }

    QString nameOf(const Record& record) const
    {
        if (!record.isQuote())
            return tr("%1 (yours)").arg(toQString(m_draft.owned[record.index].id));
        const Quote& quote = m_draft.quotes[record.index];
        const bool unique =
            !quote.vendor.empty() && std::ranges::count(m_draft.quotes, quote.vendor, &Quote::vendor) == 1;
        return toQString(unique ? quote.vendor : quote.id);
    }

    void listRecords(size_t current)
    {
        {
            const QSignalBlocker onlyOnce(m_names);
            m_records.clear();
            m_names->clear();
            for (const RecordFieldList& list : hardwareLists()) {
                for (size_t i = 0; i < list.size(m_draft); ++i)
                    (new QListWidgetItem(nameOf(m_records.emplace_back(Record{&list, i})), m_names))
                        ->setSizeHint({100, 24});
            }
            m_names->setCurrentRow(std::min(static_cast<int>(current), m_names->count() - 1));
        }
        showForm();
    }

    void remove()
    {
        const auto row = static_cast<size_t>(m_names->currentRow());
        if (m_records[row].isQuote())
            m_assumed.erase(m_assumed.begin() + static_cast<std::ptrdiff_t>(row));
        m_records[row].list->remove(m_draft, m_records[row].index);
        listRecords(row);
    }

    void showForm()
    {
        const int row = m_names->currentRow();
        auto* page = new QWidget;
        auto* column = new QVBoxLayout(page);
        column->setContentsMargins(0, 0, 4, 0);
        column->setSpacing(8);
        m_badText.clear();
        m_summary = paragraph({}, TextStyle::Strong);
        m_summary->setObjectName("quoteSummary");
        if (row >= 0) {
            const Record& record = m_records[row];
            column->addLayout(fieldsOf(record));
            column->addWidget(m_summary);
            if (record.isQuote() && !m_assumed[record.index].empty())
                column->addWidget(
                    paragraph(toQString("• " + join(m_assumed[record.index], "\n• ")), TextStyle::Caution));
            if (record.isQuote() && !m_sheetNotes.isEmpty())
                column->addWidget(paragraph(m_sheetNotes, TextStyle::Muted));
        } else {
            column->addWidget(m_summary);
        }
        column->addStretch();
        m_form->setWidget(page);
        m_remove->setEnabled(row >= 0);
        check();
    }

    QGridLayout* fieldsOf(const Record& record)
    {
        auto* grid = new QGridLayout;
        grid->setHorizontalSpacing(14);
        const std::vector<Field>& fields = record.list->fields;
        const int rows = static_cast<int>(record.isQuote() ? (fields.size() + 1) / 2 : fields.size());
        for (int i = 0; i < std::ssize(fields); ++i) {
            auto* label = new PlainLabel(toQString(fields[i].label));
            label->setToolTip(plainTip(toQString(fields[i].help)));
            grid->addWidget(label, i % rows, i / rows * 2);
            grid->addWidget(fields[i].key == "ramp" ? rampEditorOf(fields[i], record.index)
                                                    : editorOf(fields[i], record),
                            i % rows, i / rows * 2 + 1);
            grid->setColumnStretch(i / rows * 2 + 1, 1);
        }
        return grid;
    }

    QWidget* editorOf(const Field& field, Record record)
    {
        FieldEditor* editor = FieldEditor::create(field, m_document.catalog());
        editor->setValue(field.get(m_draft, record.index));
        connect(editor, &FieldEditor::edited, this, [this, &field, record](const FieldValue& value) {
            if (field.key == "usd_per_currency")
                setRateOfOthers(field, record.index, value);
            field.set(m_draft, record.index, value);
            if (field.key == "currency") {
                std::string& code = m_draft.quotes[record.index].currency;
                code = toQString(code).trimmed().toUpper().toStdString();
            }
            m_badText.erase(&field);
            check();
        });
        connect(editor, &FieldEditor::rejected, this, [this, &field](const QString& problem) {
            m_badText[&field] = toQString(field.label) + ": " + problem;
            check();
        });
        return editor;
    }

    /// Quotes that are compared should be converted alike, so those that shared its rate follow it.
    void setRateOfOthers(const Field& field, size_t index, const FieldValue& value)
    {
        const Quote edited = m_draft.quotes[index];
        for (size_t i = 0; i < m_draft.quotes.size() && !edited.currency.empty(); ++i) {
            if (m_draft.quotes[i].currency == edited.currency &&
                m_draft.quotes[i].usdPerCurrency == edited.usdPerCurrency)
                field.set(m_draft, i, value);
        }
    }

    QWidget* rampEditorOf(const Field& field, size_t index)
    {
        auto* edit = new QLineEdit(toQString(rampInWords(m_draft.quotes[index])));
        edit->setAccessibleName(toQString(field.label));
        edit->setPlaceholderText(tr("e.g. 64 for 6 months, then 128"));
        edit->setCursorPosition(0);
        connect(edit, &QLineEdit::textEdited, this, [this, &field, index, edit](const QString& text) {
            Quote& quote = m_draft.quotes[index];
            const std::optional<NumberMap> ramp =
                text.trimmed().isEmpty() ? NumberMap() : rampIn(text.toStdString(), quote.devices);
            quote.ramp = ramp.value_or(quote.ramp);
            markInvalid(*edit, !ramp);
            if (ramp)
                m_badText.erase(&field);
            else
                m_badText[&field] = tr("Ramp: write it as “64 for 6 months, then 128”.");
            check();
        });
        return edit;
    }

    /// Empty when it has none.
    QString problemOf(const Record& record) const
    {
        const std::optional<KeyProblem> fault = record.list->problem(m_draft, record.index);
        if (!fault)
            return {};
        const Field& field = *std::ranges::find(record.list->fields, fault->first, &Field::key);
        return tr("%1 of “%2”: %3.").arg(toQString(field.label), nameOf(record), toQString(fault->second));
    }

    void check()
    {
        const int current = m_names->currentRow();
        QString shown = m_badText.empty() ? QString() : m_badText.begin()->second;
        if (shown.isEmpty() && current >= 0)
            shown = problemOf(m_records[current]);
        for (int row = 0; row < m_names->count(); ++row) {
            const QString problem = problemOf(m_records[row]);
            m_names->item(row)->setText((problem.isEmpty() ? "" : "⚠ ") + nameOf(m_records[row]));
            shown = shown.isEmpty() ? problem : shown;
        }
        // What is still to be filled in is no mistake.
        m_problem->setTextStyle(m_badText.empty() ? TextStyle::Caution : TextStyle::Bad);
        m_problem->setText(shown);
        m_accept->setEnabled(shown.isEmpty());
        m_summary->setText(
            current < 0 ? tr("You have not added any quotes or hardware.")
            : m_records[current].isQuote()
                ? toQString(commitmentInWords(m_draft.quotes[current]))
                : tr("Its purchase price is a sunk cost, so it is used whenever running it costs less than renting."));
    }

    void apply()
    {
        m_document.edit(tr("Edit quotes and hardware"), [this](Scenario& scenario) {
            scenario.quotes = m_draft.quotes;
            scenario.owned = m_draft.owned;
        });
        accept();
    }

    Document& m_document;
    Scenario m_draft;
    std::vector<std::vector<std::string>> m_assumed; ///< Of each quote, by the reader of its sheet.
    QString m_sheetNotes;
    std::vector<Record> m_records;
    std::map<const Field*, QString> m_badText;
    QListWidget* m_names = new QListWidget;
    QScrollArea* m_form = new QScrollArea;
    PlainLabel* m_summary = nullptr; ///< On the form's page.
    PlainLabel* m_problem = paragraph({}, TextStyle::Bad);
    QPushButton* m_remove = makeButton(tr("Remove"));
    QPushButton* m_accept = makeButton(tr("Compare them"), ButtonStyle::Primary);
};

} // namespace

void editQuotesAndHardware(Document& document, QWidget* parent)
{
    (new HardwareDialog(document, parent))->open();
}

void addQuoteSheet(Document& document, QWidget* parent, const QString& path)
{
    auto* dialog = new HardwareDialog(document, parent);
    dialog->open();
    dialog->openSheet(path);
}

void addOwnedDevices(Document& document, QWidget* parent, const std::vector<OwnedDevices>& owned)
{
    auto* dialog = new HardwareDialog(document, parent);
    for (const OwnedDevices& had : owned)
        dialog->addOwned(had, true);
    dialog->open();
}

} // namespace ridgepoint
