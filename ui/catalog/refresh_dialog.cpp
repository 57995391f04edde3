#include "ui/catalog/refresh_dialog.h"

#include "store/files.h"
#include "store/prices/refresh.h"
#include "ui/widgets/plain_text.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QVBoxLayout>

namespace ridgepoint {

RefreshDialog::RefreshDialog(CatalogPtr shipped, Downloaded downloaded, QWidget* parent)
    : QDialog(parent), m_shipped(std::move(shipped)), m_downloaded(std::move(downloaded)), m_status(paragraph()),
      m_progress(new QProgressBar), m_start(makeButton(tr("Download"), ButtonStyle::Primary))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Refresh prices"));
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(paragraph(tr("Ridgepoint uses the network only for this. No account is needed, and no scenario "
                                   "data is sent. You can review the changes before they are applied.")));
    const RefreshSettings saved = savedRefreshAddresses();
    for (const RefreshService& service : refreshServices)
        m_services.push_back(
            addService(toQString(service.name), saved.*service.address, std::string(service.published)));
    m_progress->setAccessibleName(tr("Downloading"));
    m_progress->setRange(0, 0);
    auto* buttons = new QDialogButtonBox;
    buttons->addButton(m_start, QDialogButtonBox::AcceptRole);
    buttons->addButton(makeButton(tr("Cancel")), QDialogButtonBox::RejectRole);
    layout->addWidget(m_status, 1);
    layout->addWidget(m_progress);
    layout->addWidget(buttons);
    connect(buttons, &QDialogButtonBox::accepted, this, &RefreshDialog::download);
    connect(buttons, &QDialogButtonBox::rejected, this, &RefreshDialog::reject);
    connect(&m_job, &BackgroundJob::failed, this, [this](const QString& message) {
        setBusy(false);
        m_status->setTextStyle(TextStyle::Bad);
        m_status->setText(message + '.');
    });
    setBusy(false);
    resize(660, 390);
}

RefreshDialog::Service RefreshDialog::addService(const QString& name, const std::string& address,
                                                 const std::string& published)
{
    const Service service{new QCheckBox(name), new QLineEdit(toQString(address.empty() ? published : address))};
    service.chosen->setChecked(!address.empty());
    service.chosen->setAccessibleName(name);
    service.address->setAccessibleName(tr("URL: ") + name);
    service.address->setPlaceholderText(toQString(published));
    service.address->setEnabled(!address.empty());
    connect(service.chosen, &QCheckBox::toggled, service.address, &QWidget::setEnabled);
    layout()->addWidget(service.chosen);
    layout()->addWidget(service.address);
    return service;
}

void RefreshDialog::setBusy(bool busy)
{
    m_start->setEnabled(!busy);
    m_progress->setVisible(busy);
}

void RefreshDialog::download()
{
    const auto address = [](const Service& service) {
        const QString typed = service.address->text().trimmed();
        return service.chosen->isChecked()
                   ? (typed.isEmpty() ? service.address->placeholderText() : typed).toStdString()
                   : std::string();
    };
    RefreshSettings settings;
    for (size_t i = 0; i < m_services.size(); ++i)
        settings.*refreshServices[i].address = address(m_services[i]);
    saveRefreshAddresses(settings);
    setBusy(true);
    m_status->setTextStyle(TextStyle::Muted);
    m_job.start([this, settings, shipped = m_shipped, day = today()](const BackgroundJob::Run& run) {
        const RefreshWatcher watcher{
            [&](const std::string& step) { run.deliver([this, step] { m_status->setText(toQString(step + "…")); }); },
            [&] { return run.cancelled(); }};
        auto list = std::make_shared<const PriceList>(fetchPublishedPrices(settings, *shipped, day, watcher));
        run.deliver([this, list] {
            accept();
            m_downloaded(list);
        });
    });
}

void RefreshDialog::reject()
{
    m_job.cancel();
    QDialog::reject();
}

} // namespace ridgepoint
