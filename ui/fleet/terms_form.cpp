#include "ui/fleet/terms_form.h"

#include "core/memory_size.h"
#include "ui/forms/number_edit.h"
#include "ui/widgets/plain_text.h"

#include <QBoxLayout>
#include <QComboBox>

#include <algorithm>

namespace ridgepoint {

namespace {

void refillFleetChoice(QComboBox& box, const QString& blank, const std::vector<Choice>& choices)
{
    const QSignalBlocker quiet(box);
    const QVariant chosen = box.currentData();
    box.clear();
    box.addItem(blank, QString());
    for (const Choice& choice : choices)
        box.addItem(toQString(choice.label), toQString(choice.id));
    box.setCurrentIndex(std::max(0, box.findData(chosen)));
}

} // namespace

FleetTermsForm::FleetTermsForm(std::function<void()> changed)
    : m_changed(std::move(changed)), m_rows(new QVBoxLayout(this)),
      m_accelerator(addChoice(tr("Accelerator"),
                              tr("Use this if the log does not identify its cards or uses other names for them."))),
      m_plan(addChoice(tr("Pricing plan"), tr("Idle prepaid capacity saves nothing until renewal."))),
      m_provider(addChoice(tr("Provider"),
                           tr("The provider whose catalog prices are used for your cards and for smaller ones."))),
      m_price(addNumber(tr("Your price per GPU"), tr("What you pay per hour."), "USD/h", 1000, tr("from the catalog"))),
      m_servingNeed(addNumber(tr("Actual need if memory is reserved"),
                              tr("A serving engine reserves about 90% of GPU memory at startup. The actual need is the "
                                 "weights plus the cache in use at peak."),
                              "GB", 10000, tr("as logged"))),
      m_interval(addNumber(tr("Sampling interval"), tr("This log has no timestamps."), "s", units::day / units::second,
                           tr("unknown")))
{
    m_rows->setContentsMargins({});
    m_rows->setSpacing(10);
    const QSignalBlocker quiet(m_plan);
    for (const EnumName& plan : enumNames<PricingModel>)
        m_plan->addItem(plan.id == idOf(PricingModel::Buy) ? tr("Owned") : toQString(plan.label));
}

QWidget* FleetTermsForm::addRow(const QString& label, const QString& help, QWidget* control)
{
    auto* row = new QWidget;
    auto* layout = new QVBoxLayout(row);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    layout->addWidget(new PlainLabel(label, TextStyle::Muted));
    layout->addWidget(control);
    control->setAccessibleName(label);
    row->setToolTip(plainTip(help));
    m_rows->addWidget(row);
    return row;
}

QComboBox* FleetTermsForm::addChoice(const QString& label, const QString& help)
{
    auto* box = new QComboBox;
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    connect(box, &QComboBox::currentIndexChanged, this, m_changed);
    addRow(label, help, box);
    return box;
}

FleetTermsForm::NumberRow FleetTermsForm::addNumber(const QString& label, const QString& help, const char* unit,
                                                    double most, const QString& whenBlank)
{
    auto* edit = new NumberEdit({.unit = unit, .min = 0.001, .max = most});
    edit->setPlaceholderText(whenBlank);
    QWidget* row = addRow(label, help, edit);
    PlainLabel* problem = paragraph({}, TextStyle::Bad);
    row->layout()->addWidget(problem);
    problem->hide();
    connect(edit, &QLineEdit::textChanged, this, [this, edit, problem] {
        problem->setText(edit->isBlank() ? QString() : edit->problem());
        problem->setVisible(!problem->text().isEmpty());
        markInvalid(*edit, !problem->text().isEmpty());
        m_changed();
    });
    return {row, edit};
}

std::optional<double> FleetTermsForm::NumberRow::value() const
{
    return edit->isBlank() || !edit->problem().isEmpty() ? std::nullopt : edit->number();
}

void FleetTermsForm::setCatalog(const Catalog& catalog)
{
    std::vector<Choice> accelerators, providers;
    for (const Accelerator& accelerator : catalog.accelerators()) {
        if (!accelerator.isCpu())
            accelerators.push_back({accelerator.id, accelerator.shortName});
    }
    for (const Provider& provider : catalog.providers())
        providers.push_back({provider.id, provider.name});
    refillFleetChoice(*m_accelerator, tr("From the log"), accelerators);
    refillFleetChoice(*m_provider, tr("Median of all providers"), providers);
}

void FleetTermsForm::suit(const FleetReview& review)
{
    const auto untimed = [](const DeviceLog& device) {
        const Summary* reading = device.mainReading();
        return reading && !reading->start && reading->moments > 1;
    };
    m_provider->setEnabled(review.terms.plan != PricingModel::Buy);
    m_servingNeed.row->setVisible(std::ranges::any_of(review.devices, &DeviceReview::memoryLooksReserved));
    m_interval.row->setVisible(std::ranges::any_of(review.log->devices, untimed));
}

void FleetTermsForm::forgetCards()
{
    m_accelerator->setCurrentIndex(0);
    for (const NumberRow& number : {m_price, m_servingNeed, m_interval})
        number.edit->clear();
}

FleetTerms FleetTermsForm::terms() const
{
    FleetTerms terms{m_accelerator->currentData().toString().toStdString(),
                     m_provider->currentData().toString().toStdString(),
                     static_cast<PricingModel>(m_plan->currentIndex())};
    if (const auto price = m_price.value())
        terms.price = *price * units::usdPerHour;
    if (const auto need = m_servingNeed.value())
        terms.servingNeed = *need * memoryGigabyte;
    if (const auto interval = m_interval.value())
        terms.sampleInterval = *interval * units::second;
    return terms;
}

} // namespace ridgepoint
