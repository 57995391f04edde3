#include "ui/compare/quote_dialog.h"

#include "core/numbers.h"
#include "present/text/names.h"
#include "ui/document.h"
#include "ui/forms/number_edit.h"
#include "ui/widgets/plain_text.h"

#include <QDialog>
#include <QFormLayout>
#include <QPushButton>

namespace ridgepoint {

namespace {

/// Quotes come for a machine or for a device, so either may be typed and the other follows.
class QuoteDialog : public QDialog {
public:
    QuoteDialog(Document& document, const Option& option, QWidget* parent)
        : QDialog(parent), m_document(document),
          m_devices(option.basis->devices), m_input{findField(option.basis->purchase ? "terms.purchase_quotes_usd"
                                                                                     : "terms.quotes_usd_per_hour",
                                                              false)},
          m_id(option.basis->purchase ? option.basis->purchase->id : option.basis->id),
          m_whole(new NumberEdit(*m_input.field)), m_each(new NumberEdit(*m_input.field)),
          m_problem(paragraph({}, TextStyle::Bad)), m_accept(makeButton(tr("Use this price"), ButtonStyle::Primary))
    {
        const Offer& offer = *option.basis;
        const NumberMap quotes = currentQuotes();
        const double listed = offer.purchase
                                  ? offer.purchase->price / units::usd
                                  : priceOf(document.scenario().terms, offer).value_or(MoneyRate{}) / units::usdPerHour;
        const double price = quotes.contains(m_id) ? quotes.at(m_id) : roundToDigits(listed, 6);
        m_whole->setNumber(price);
        m_each->setNumber(roundToDigits(price / m_devices, 6));

        auto* form = new QFormLayout;
        const auto addPrice = [&](const QString& label, NumberEdit* edit) {
            edit->setAccessibleName(label);
            form->addRow(new PlainLabel(label), edit);
            connect(edit, &QLineEdit::textEdited, this, [this, edit] { follow(edit); });
        };
        addPrice(tr("Per device"), m_each);
        addPrice(offer.purchase ? tr("For one %1").arg(toQString(offer.purchase->kind)) : tr("For the whole instance"),
                 m_whole);

        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(18, 16, 18, 14);
        layout->setSpacing(10);
        layout->addWidget(paragraph(toQString(optionLabel(offer)), TextStyle::Heading));
        layout->addWidget(paragraph(tr("%1, with %2. Your price replaces the catalog's in this scenario only. For a "
                                       "quote with its own terms, use Quotes and owned GPUs.")
                                        .arg(toQString(offer.instance), toQString(formatCount(m_devices, "device"))),
                                    TextStyle::Muted));
        layout->addLayout(form);
        layout->addWidget(m_problem, 1);
        layout->addLayout(makeButtons(quotes.contains(m_id)));
        setWindowTitle(tr("Enter a quote"));
        setMinimumWidth(420);
        NumberEdit* first = offer.purchase ? m_whole : m_each;
        first->setFocus();
        first->selectAll();
    }

private:
    QLayout* makeButtons(bool quoted)
    {
        auto* buttons = new QHBoxLayout;
        if (quoted) {
            QPushButton* remove = makeButton(tr("Remove the quote"));
            connect(remove, &QPushButton::clicked, this, [this] { finish(std::nullopt); });
            buttons->addWidget(remove);
        }
        QPushButton* cancel = makeButton(tr("Cancel"));
        connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
        connect(m_accept, &QPushButton::clicked, this, [this] { finish(m_whole->number()); });
        m_accept->setDefault(true);
        buttons->addStretch();
        buttons->addWidget(cancel);
        buttons->addWidget(m_accept);
        return buttons;
    }

    NumberMap currentQuotes() const
    {
        const FieldValue value = m_input.get(m_document.scenario());
        return std::holds_alternative<NumberMap>(value) ? std::get<NumberMap>(value) : NumberMap();
    }

    void follow(NumberEdit* typed)
    {
        const std::optional<double> number = typed->number();
        if (number && typed == m_each)
            m_whole->setNumber(*number * m_devices);
        else if (number)
            m_each->setNumber(roundToDigits(*number / m_devices, 6));
        const QString problem = number ? m_whole->problem() : typed->problem();
        markInvalid(*typed, !problem.isEmpty());
        m_problem->setText(problem);
        m_accept->setEnabled(number && problem.isEmpty());
    }

    void finish(std::optional<double> price)
    {
        NumberMap quotes = currentQuotes();
        quotes.erase(m_id);
        if (price)
            quotes[m_id] = *price;
        m_document.edit(price ? tr("Enter a quote") : tr("Remove a quote"),
                        [&](Scenario& scenario) { m_input.set(scenario, quotes); });
        accept();
    }

    Document& m_document;
    int m_devices;
    Input m_input;
    std::string m_id;
    NumberEdit* m_whole;
    NumberEdit* m_each;
    PlainLabel* m_problem;
    QPushButton* m_accept;
};

} // namespace

void askForQuote(Document& document, const Option& option, QWidget* parent)
{
    auto* dialog = new QuoteDialog(document, option, parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

} // namespace ridgepoint
