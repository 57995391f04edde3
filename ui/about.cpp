#include "ui/about.h"

#include "core/embedded.h"
#include "ui/widgets/card.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/table_view.h"

#include <QAction>
#include <QBoxLayout>
#include <QDialog>
#include <QIcon>
#include <QPainter>
#include <QPushButton>
#include <QSvgRenderer>

namespace ridgepoint {

namespace {

void openHelpDialog(QWidget* parent, const QString& title, const QList<QWidget*>& above, Table table)
{
    auto* dialog = new QDialog(parent);
    dialog->setWindowTitle(title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    auto* layout = new QVBoxLayout(dialog);
    layout->setContentsMargins(18, 16, 18, 14);
    layout->setSpacing(10);
    for (QWidget* widget : above)
        layout->addWidget(widget);
    auto* view = new TableView(title);
    view->setTable(std::move(table));
    auto* card = new Card;
    card->body()->addWidget(view);
    layout->addWidget(card, 1);
    QPushButton* close = makeButton(QObject::tr("Close"), ButtonStyle::Primary);
    QObject::connect(close, &QPushButton::clicked, dialog, &QDialog::accept);
    layout->addWidget(close, 0, Qt::AlignRight);
    close->setFocus();
    dialog->resize(580, 560);
    dialog->open();
}

} // namespace

QIcon programIcon()
{
    QSvgRenderer drawing(toQString(embeddedText("resources/ridgepoint.svg")).toUtf8());
    QIcon icon;
    for (const int size : {32, 128}) {
        QPixmap picture(size, size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        drawing.render(&painter);
        painter.end();
        icon.addPixmap(picture);
    }
    return icon;
}

void showAbout(QWidget* parent)
{
    auto* heading = new QWidget;
    auto* mark = new PlainLabel;
    mark->setPixmap(programIcon().pixmap(48));
    auto* row = new QHBoxLayout(heading);
    row->setContentsMargins({});
    row->addWidget(mark);
    row->addWidget(new PlainLabel("Ridgepoint " + toQString(programVersion()), TextStyle::Title), 1);

    Table libraries{.columns = {{"Built with"}, {"License"}}};
    for (const auto& [name, license] : {std::pair<std::string, const char*>{"Qt " QT_VERSION_STR, "LGPL-3.0-only"},
                                        {"Qt Charts", "GPL-3.0-only"},
                                        {"SQLite", "Public domain"},
                                        {"JSON for Modern C++", "MIT"},
                                        {"libxlsxwriter", "BSD-2-Clause"},
                                        {"libzip", "BSD-3-Clause"}})
        libraries.rows.push_back({{.text = name}, {.text = license}});
    openHelpDialog(
        parent, QObject::tr("About Ridgepoint"),
        {heading,
         paragraph(QObject::tr("Finds the best accelerator, provider and terms for an AI workload, "
                               "and what it will cost. It uses the network only when you refresh prices.")),
         paragraph(QObject::tr("Speeds are estimates, and prices are those published on the dates shown: get a quote "
                               "before you commit. The Catalog and Evidence pages cite the source of each figure.")),
         paragraph(
             QObject::tr("Because it links Qt Charts, this program may be distributed only under the GNU General "
                         "Public License, version 3, or with a commercial Qt license. It comes with no warranty."),
             TextStyle::Muted)},
        std::move(libraries));
}

void showShortcuts(QWidget* window)
{
    Table table{.columns = {{"Action"}, {"Shortcut"}}};
    const auto add = [&](const QString& what, const QString& keys) {
        table.rows.push_back({{.text = what.toStdString()}, {.text = keys.toStdString(), .tone = Tone::Strong}});
    };
    for (const QAction* action : window->actions()) {
        if (!action->shortcut().isEmpty())
            add(action->iconText().section(':', 0, 0).remove(u'…'),
                action->shortcut().toString(QKeySequence::NativeText));
    }
    add(QObject::tr("In the ranking: explain a figure"), QObject::tr("Enter"));
    add(QObject::tr("In the ranking: pin an option"), QObject::tr("Space"));
    add(QObject::tr("In the ranking: show or hide an accelerator's other offers"), QObject::tr("+ or −"));
    add(QObject::tr("In the ranking: enter a quote"), "F2");
    add(QObject::tr("In a table: copy for a spreadsheet"),
        QKeySequence(QKeySequence::Copy).toString(QKeySequence::NativeText));
    add(QObject::tr("In a chart: read the values"), QObject::tr("Arrow keys"));
    openHelpDialog(window, QObject::tr("Keyboard shortcuts"), {}, std::move(table));
}

} // namespace ridgepoint
