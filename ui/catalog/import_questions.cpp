#include "ui/catalog/import_questions.h"

#include "core/numbers.h"
#include "core/text.h"
#include "ui/widgets/plain_text.h"

#include <QComboBox>
#include <QCompleter>
#include <QFormLayout>
#include <QLineEdit>
#include <QVBoxLayout>

#include <algorithm>

namespace ridgepoint {

namespace {

template <class Enum>
std::vector<std::pair<std::string, std::string>> importChoices(const std::string& unset = {})
{
    std::vector<std::pair<std::string, std::string>> choices;
    if (!unset.empty())
        choices.emplace_back("", unset);
    for (const EnumName& name : enumNames<Enum>)
        choices.emplace_back(name.id, name.label);
    return choices;
}

void addQuestionRow(QFormLayout* form, const std::string& label, QWidget* editor)
{
    auto* name = new PlainLabel(toQString(label));
    name->setElided(true);
    name->setFixedSize(140, editor->sizeHint().height());
    editor->setAccessibleName(toQString(label));
    form->addRow(name, editor);
}

} // namespace

ImportQuestions::ImportQuestions(std::function<void()> changed) : m_changed(std::move(changed))
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 8, 0);
    layout->addStretch();
}

QFormLayout* ImportQuestions::section(const QString& title)
{
    QFormLayout*& form = m_sections[title];
    if (!form) {
        form = new QFormLayout;
        form->setContentsMargins(0, 0, 0, 10);
        form->addRow(new PlainLabel(title, TextStyle::Section));
        static_cast<QVBoxLayout*>(layout())->insertLayout(layout()->count() - 1, form);
    }
    return form;
}

QWidget* ImportQuestions::addChoice(QFormLayout* form, const std::string& label, const Choices& choices,
                                    const std::string& chosen, const Answer& answer)
{
    auto* box = new QComboBox;
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    for (const auto& [id, text] : choices)
        box->addItem(toQString(text), toQString(id));
    box->setCurrentIndex(box->findData(toQString(chosen)));
    connect(box, &QComboBox::currentIndexChanged, this, [this, box, answer] {
        answer(box->currentData().toString().toStdString());
        m_changed();
    });
    addQuestionRow(form, label, box);
    return box;
}

QWidget* ImportQuestions::addText(QFormLayout* form, const std::string& label, const QString& hint,
                                  const Answer& answer)
{
    auto* line = new QLineEdit;
    line->setPlaceholderText(hint);
    connect(line, &QLineEdit::textChanged, this, [this, answer](const QString& text) {
        answer(text.trimmed().toStdString());
        m_changed();
    });
    addQuestionRow(form, label, line);
    return line;
}

void ImportQuestions::askAboutList(const ImportPreview& preview)
{
    const PriceFormat format = preview.list.format;
    const bool namesNoProvider =
        preview.needsProvider || format == PriceFormat::SkyPilot || format == PriceFormat::Gpuhunt;
    if (namesNoProvider && isNew("provider")) {
        QStringList names;
        for (const Provider& provider : preview.catalog->providers())
            names.push_back(toQString(provider.name));
        const bool isKnown = !preview.needsProvider && !preview.list.prices.empty();
        const Provider* known = isKnown ? preview.catalog->provider(preview.list.prices.front().provider) : nullptr;
        auto* line = static_cast<QLineEdit*>(addText(section(tr("Prices")), "Provider",
                                                     known ? toQString(known->name) : tr("Whose prices are these?"),
                                                     [this](const std::string& name) { m_options.provider = name; }));
        line->setCompleter(new QCompleter(names, line));
        line->completer()->setCaseSensitivity(Qt::CaseInsensitive);
    }
    const bool lacksDates =
        std::ranges::any_of(preview.list.prices, [](const ListedPrice& price) { return !price.date; });
    if ((lacksDates || format == PriceFormat::Quotes) && isNew("date"))
        addText(section(tr("Prices")), "Date, if not stated", toQString(formatDate(preview.date)),
                [this](const std::string& text) { m_options.date = parseDate(text); });
    for (const std::string& currency : preview.list.currencies) {
        if (!isNew("rate " + currency))
            continue;
        addText(section(tr("Prices")), "USD for 1 " + currency, tr("Needed"),
                [this, currency](const std::string& text) {
                    m_options.usdPerUnit.erase(currency);
                    if (const double rate =
                            parseTypedNumber(text, text.find('.') == std::string::npos ? ',' : '.').value_or(0);
                        rate > 0)
                        m_options.usdPerUnit[currency] = rate;
                });
    }
    if (preview.implausibleCount() > 0 && isNew("implausible")) {
        addChoice(
            section(tr("Prices")), "Implausible prices",
            {{"keep", format == PriceFormat::Quotes ? "Import them" : "Import as unconfirmed"}, {"skip", "Skip them"}},
            format == PriceFormat::Quotes ? "keep" : "skip",
            [this](const std::string& id) { m_options.skipImplausible = id == "skip"; });
        // A quote may be as good as it looks; a list's odd price would replace a sound one.
        m_options.skipImplausible = format != PriceFormat::Quotes;
    }
}

void ImportQuestions::askAboutSheet(const PriceList& list)
{
    constexpr size_t mostColumns = 60;
    QFormLayout* form = section(tr("Prices"));
    addChoice(form, "Price basis", importChoices<PriceScope>("As stated in the sheet"), "",
              [this](const std::string& id) { m_options.scope = enumFromId<PriceScope>(id); });
    addChoice(form, "Billing period", importChoices<PricePeriod>("As stated in the sheet"), "",
              [this](const std::string& id) { m_options.period = enumFromId<PricePeriod>(id); });
    addText(form, "Currency, if not stated", QStringLiteral("USD"), [this](const std::string& code) {
        m_options.currency = code.size() == 3 ? toQString(code).toUpper().toStdString() : "";
    });
    for (size_t i = 0; i < std::min(list.columns.size(), mostColumns); ++i) {
        const QuoteColumn& column = list.columns[i];
        if (column.heading.empty())
            continue;
        // Fixed as shown, so that correcting one column never changes the guess for another unseen.
        m_options.columns.emplace(column.heading, column.role);
        addChoice(section(tr("Columns")), column.heading, importChoices<QuoteRole>(), std::string(idOf(column.role)),
                  [this, heading = column.heading](const std::string& id) {
                      m_options.columns[heading] = enumFromId<QuoteRole>(id).value_or(QuoteRole::Ignored);
                  })
            ->setToolTip(plainTip(toQString("For example, " + inQuotes(column.example))));
    }
}

void ImportQuestions::askAboutDevice(const DeviceQuestion& question, const Catalog& catalog)
{
    Choices choices{{"", "Skip its prices"}};
    for (const Accelerator& chip : catalog.accelerators()) {
        if (question.candidates.empty() || std::ranges::count(question.candidates, &chip) > 0)
            choices.emplace_back(chip.id, chip.shortName);
    }
    addChoice(section(question.candidates.empty() ? tr("Not in the catalog") : tr("Which one?")), question.name,
              choices, "", [this, name = question.name](const std::string& id) {
                  m_options.accelerators.erase(name);
                  if (!id.empty())
                      m_options.accelerators.emplace(name, id);
              });
}

void ImportQuestions::askWhatIsNew(const ImportPreview& preview)
{
    askAboutList(preview);
    const auto askAboutDevices = [&](bool known) {
        for (const DeviceQuestion& question : preview.questions) {
            if (question.candidates.empty() != known && isNew("device " + question.name))
                askAboutDevice(question, *preview.catalog);
        }
    };
    askAboutDevices(true);
    if (preview.list.format == PriceFormat::Quotes && isNew("sheet"))
        askAboutSheet(preview.list);
    askAboutDevices(false);
}

} // namespace ridgepoint
