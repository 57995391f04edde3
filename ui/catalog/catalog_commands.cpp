#include "ui/catalog/catalog_commands.h"

#include "store/catalog/export.h"
#include "store/prices/price_file.h"
#include "ui/catalog/catalog_page.h"
#include "ui/catalog/import_dialog.h"
#include "ui/catalog/refresh_dialog.h"
#include "ui/compare/hardware_dialog.h"
#include "ui/document.h"
#include "ui/main_window.h"
#include "ui/widgets/plain_text.h"

#include <QFileDialog>

namespace ridgepoint {

void chooseFileToImport(Document& document, QWidget* parent)
{
    const QString path = QFileDialog::getOpenFileName(
        parent, QObject::tr("Import prices"), {},
        QObject::tr("Price lists and quotes (*.csv *.tsv *.txt *.xlsx *.json);;All files (*)"));
    if (!path.isEmpty())
        (new ImportDialog(document, path, parent))->open();
}

void startRefresh(Document& document, QWidget* parent)
{
    const auto preview = [&document, parent](std::shared_ptr<const PriceList> list) {
        (new ImportDialog(document, std::move(list), parent))->open();
    };
    (new RefreshDialog(document.store().shipped(), preview, parent))->open();
}

void chooseFileToExport(Document& document, QWidget* parent)
{
    const QStringList kinds{QObject::tr("Your imports and edits (*.json)"), QObject::tr("Entire catalog (*.json)"),
                            QObject::tr("Offers, for a spreadsheet (*.csv)")};
    QFileDialog dialog(parent, QObject::tr("Export catalog"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(kinds);
    dialog.setDefaultSuffix(QStringLiteral("json"));
    dialog.selectFile(QStringLiteral("catalog"));
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog,
                     [&](const QString& kind) { dialog.setDefaultSuffix(kind == kinds[2] ? "csv" : "json"); });
    if (dialog.exec() != QDialog::Accepted)
        return;
    try {
        exportCatalog(document.store(), dialog.selectedFiles().value(0).toStdString(),
                      dialog.selectedNameFilter() == kinds[1] ? ExportScope::Everything : ExportScope::OwnLayers);
    } catch (const std::exception& error) {
        showProblem(parent, QObject::tr("The catalog could not be exported."), QString::fromUtf8(error.what()));
    }
}

void addCatalogFeature(MainWindow& window)
{
    Document& document = window.document();
    window.addPage("Catalog", [&document] { return new CatalogPage(document); });
    window.addCommand(MainWindow::Menu::File, QObject::tr("Quotes and owned &GPUs…"), {},
                      [&] { editQuotesAndHardware(document, &window); });
    window.addCommand(MainWindow::Menu::File, QObject::tr("&Import prices…"), QKeySequence("Ctrl+Shift+I"),
                      [&] { chooseFileToImport(document, &window); });
    window.addCommand(MainWindow::Menu::File, QObject::tr("Re&fresh prices…"), {},
                      [&] { startRefresh(document, &window); });
    window.addCommand(MainWindow::Menu::File, QObject::tr("Export &catalog…"), {},
                      [&] { chooseFileToExport(document, &window); });
    window.addFileHandler([&](const QString& path) {
        if (!looksLikePriceFile(path.toStdString()))
            return false;
        (new ImportDialog(document, path, &window))->open();
        return true;
    });
    QObject::connect(&document, &Document::catalogRecordRequested, &window,
                     [&window](const QString& table, const QString& id, const QString& column) {
                         static_cast<CatalogPage*>(window.showPage("Catalog"))
                             ->showRecord({table.toStdString(), id.toStdString()}, column.toStdString());
                     });
}

} // namespace ridgepoint
