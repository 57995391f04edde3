#include "ui/main_window.h"

#include "present/text/names.h"
#include "present/text/prices.h"
#include "store/scenario/examples.h"
#include "ui/about.h"
#include "ui/compare/compare_page.h"
#include "ui/document.h"
#include "ui/forms/model_row.h"
#include "ui/scenario_files.h"
#include "ui/theme.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/tab_order.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QDir>
#include <QFileDialog>
#include <QFileInfo>
#include <QMenu>
#include <QMenuBar>
#include <QMimeData>
#include <QPainter>
#include <QPushButton>
#include <QStatusBar>
#include <QTabBar>
#include <QTimer>
#include <QUndoStack>

namespace ridgepoint {

namespace {

class TopBar : public QWidget {
public:
    /// Its buttons repeat commands of the menus, and go where room is short.
    explicit TopBar(QLayout* shortcuts) : m_shortcuts(shortcuts) {}

private:
    QLayout* m_shortcuts;

    void resizeEvent(QResizeEvent* /*event*/) override
    {
        constexpr int widthForEverything = 1180;
        for (int i = 0; i < m_shortcuts->count(); ++i) {
            if (auto* button = qobject_cast<QPushButton*>(m_shortcuts->itemAt(i)->widget()))
                button->setVisible(width() >= widthForEverything);
        }
    }

    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.fillRect(rect(), themeColors().surface);
        painter.fillRect(0, height() - 1, width(), 1, themeColors().border);
    }
};

class BottomBar : public QStatusBar {
    void paintEvent(QPaintEvent* event) override
    {
        {
            QPainter painter(this);
            painter.fillRect(rect(), themeColors().surface);
            painter.fillRect(0, 0, width(), 1, themeColors().border);
        }
        QStatusBar::paintEvent(event);
    }
};

QStringList localFilesOf(const QMimeData& data)
{
    QStringList paths;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile())
            paths.push_back(url.toLocalFile());
    }
    return paths;
}

} // namespace

MainWindow::MainWindow(Document& document)
    : m_document(document), m_files(new ScenarioFiles(document, this)), m_pages(new LazyPages(tr("Pages"))),
      m_compare(new ComparePage(document))
{
    setWindowIcon(programIcon());
    setAcceptDrops(true);
    setMinimumSize(1000, 600);
    setMenuWidget(makeTopBar());
    setCentralWidget(m_pages);
    makeStatusBar();
    addFileCommands();
    addEditCommands();
    addViewCommands();
    addHelpCommands();
    addPage("Compare", [this] { return m_compare; });
    showPage("Compare");
    addFeatures(*this);

    connect(&document, &Document::fileStateChanged, this, &MainWindow::updateTitle);
    connect(&document, &Document::fieldRequested, this, [this](const QString& path) {
        showPage("Compare");
        activateWindow();
        m_compare->revealField(path);
    });
    connect(&document, &Document::catalogFailed, this,
            [this](const QString& message) { showProblem(this, tr("The catalog could not be changed."), message); });
    connect(m_files, &ScenarioFiles::opened, this, [this] { showPage("Compare"); });
    updateTitle();
    m_pages->bar()->setFocus();
}

QWidget* MainWindow::makeTopBar()
{
    auto* menus = new QMenuBar;
    menus->setAccessibleName(tr("Menus"));
    menus->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    m_menus = {menus->addMenu(tr("&File")), menus->addMenu(tr("&Edit")), menus->addMenu(tr("&View")), nullptr};
    fillExamples(menus->addMenu(tr("E&xamples")));
    m_menus.back() = menus->addMenu(tr("&Help"));

    m_barLeft = new QHBoxLayout;
    m_barLeft->setSpacing(2);
    m_barLeft->addWidget(menus, 0, Qt::AlignVCenter);
    m_barLeft->addSpacing(14);
    m_barRight = new QHBoxLayout;
    m_barRight->setSpacing(8);
    m_pages->bar()->setUsesScrollButtons(false);
    m_pages->bar()->setMinimumHeight(41);
    m_pages->bar()->setFont(textFont(14, QFont::Bold));

    auto* bar = new TopBar(m_barLeft);
    bar->setFixedHeight(42);
    auto* layout = new QHBoxLayout(bar);
    layout->setContentsMargins(6, 0, 12, 1);
    for (QHBoxLayout* side : {m_barLeft, m_barRight}) {
        auto* half = new QHBoxLayout;
        half->addLayout(side);
        half->insertStretch(side == m_barLeft ? 1 : 0, 1);
        layout->addLayout(half, 1);
    }
    layout->insertWidget(1, m_pages->bar(), 0, Qt::AlignBottom);
    return bar;
}

void MainWindow::makeStatusBar()
{
    auto* bar = new BottomBar;
    bar->setSizeGripEnabled(false);
    bar->setFont(textFont(12));
    bar->setContentsMargins(12, 0, 10, 0);
    bar->setFixedHeight(24);
    setStatusBar(bar);
    auto* prices = new PlainLabel({}, TextStyle::Small);
    prices->setElided(true);
    bar->addWidget(prices);
    bar->addPermanentWidget(m_compare->footnote());
    const auto describePrices = [this, prices] {
        prices->setText(toQString(priceAgeInWords(*m_document.results().comparison)));
    };
    connect(&m_document, &Document::resultsChanged, prices, describePrices);
    describePrices();
    connect(m_pages, &QStackedWidget::currentChanged, this,
            [this] { m_compare->footnote()->setVisible(m_pages->currentWidget() == m_compare); });
    connect(m_files, &ScenarioFiles::saved, bar,
            [bar](const QString& path) { bar->showMessage(tr("Saved %1").arg(path), 4000); });
}

void MainWindow::addPage(const QString& name, PageFactory factory)
{
    m_pages->addPage(name, std::move(factory));
    const int number = m_pages->bar()->count();
    auto* action = new QAction(plainButtonText(name), this);
    action->setShortcut(QKeySequence(QString("Ctrl+%1").arg(number)));
    connect(action, &QAction::triggered, this, [this, name] { showPage(name); });
    menuOf(Menu::View)->insertAction(menuOf(Menu::View)->actions().at(number - 1), action);
    addAction(action);
}

void MainWindow::addCompareTab(const QString& name, PageFactory factory)
{
    m_compare->tabs().addPage(name, std::move(factory));
}

void MainWindow::setCompareTabVisible(const QString& name, bool visible)
{
    m_compare->tabs().setPageVisible(name, visible);
}

QAction* MainWindow::addCommand(Menu menu, const QString& text, const QKeySequence& shortcut, std::function<void()> run,
                                Button button)
{
    auto* action = new QAction(text, this);
    action->setShortcut(shortcut);
    connect(action, &QAction::triggered, this, std::move(run));
    menuOf(menu)->insertAction(m_menuEnds[static_cast<size_t>(menu)], action);
    addAction(action);
    addBarButton(m_barRight, action, button);
    return action;
}

void MainWindow::addSeparator(Menu menu)
{
    menuOf(menu)->insertSeparator(m_menuEnds[static_cast<size_t>(menu)]);
}

void MainWindow::addBarButton(QHBoxLayout* side, QAction* action, Button button)
{
    if (button == Button::None)
        return;
    QPushButton* made =
        makeButton(action->text().remove('&'), button == Button::Primary ? ButtonStyle::Primary : ButtonStyle::Quiet);
    made->setFocusPolicy(Qt::TabFocus);
    const auto follow = [made, action] {
        made->setEnabled(action->isEnabled());
        const QString keys = action->shortcut().toString(QKeySequence::NativeText);
        made->setToolTip(plainTip(keys.isEmpty() ? action->toolTip() : action->toolTip() + " (" + keys + ")"));
    };
    connect(action, &QAction::changed, made, follow);
    connect(made, &QPushButton::clicked, action, &QAction::trigger);
    follow();
    side->addWidget(made, 0, Qt::AlignVCenter);
}

void MainWindow::addFileHandler(std::function<bool(const QString&)> handler)
{
    m_fileHandlers.push_back(std::move(handler));
}

QWidget* MainWindow::showPage(const QString& name)
{
    return m_pages->showPage(name);
}

QWidget* MainWindow::showCompareTab(const QString& name)
{
    showPage("Compare");
    return m_compare->tabs().showPage(name);
}

QStringList MainWindow::pageNames() const
{
    return m_pages->names();
}

QStringList MainWindow::compareTabNames() const
{
    return m_compare->tabs().names();
}

void MainWindow::openFile(const QString& path)
{
    try {
        for (const auto& handler : m_fileHandlers) {
            if (handler(path))
                return;
        }
    } catch (const std::exception& error) {
        return showProblem(this, tr("The file could not be opened."), QString::fromUtf8(error.what()));
    }
    if (isModelConfig(path)) {
        showPage("Compare");
        useModelConfig(m_document, path, this);
    } else {
        m_files->open(path);
    }
}

void MainWindow::updateTitle()
{
    QString name = toQString(m_document.scenario().name).simplified();
    if (!m_document.path().isEmpty())
        name = QFileInfo(m_document.path()).fileName();
    // Qt reads [*] as the place of the mark for unsaved edits, and a doubled one as itself.
    setWindowTitle((name.isEmpty() ? tr("Untitled") : name.replace("[*]", "[*][*]")) + "[*] – Ridgepoint");
    setWindowModified(m_document.isModified());
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(m_files->mayDiscard());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (!localFilesOf(*event->mimeData()).isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    event->acceptProposedAction();
    // Later, since the program that the files came from waits until this returns.
    QTimer::singleShot(0, this, [this, paths = localFilesOf(*event->mimeData())] {
        for (const QString& path : paths)
            openFile(path);
    });
}

void MainWindow::changeEvent(QEvent* event)
{
    QMainWindow::changeEvent(event);
    if (event->type() != QEvent::ActivationChange || !isActiveWindow())
        return;
    try {
        m_document.reloadCatalog(); // Prices may have been imported at the command line meanwhile.
    } catch (const std::exception& error) {
        statusBar()->showMessage(QString::fromUtf8(error.what()));
    }
}

bool MainWindow::focusNextPrevChild(bool next)
{
    chainInReadingOrder(*this);
    return QMainWindow::focusNextPrevChild(next);
}

void MainWindow::addFileCommands()
{
    QMenu* menu = menuOf(Menu::File);
    addCommand(Menu::File, tr("&New"), QKeySequence::New, [this] { m_files->startBlank(); });
    addCommand(Menu::File, tr("&Open…"), QKeySequence::Open, [this] {
        const QString path = QFileDialog::getOpenFileName(
            this, tr("Open"), m_files->folder(),
            tr("Scenarios and records (*.ridgepoint *.json *.ridgepoint-record);;All files (*)"));
        if (!path.isEmpty())
            openFile(path);
    });
    QMenu* recent = menu->addMenu(tr("Open &recent"));
    connect(menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : ScenarioFiles::recent())
            recent->addAction(plainButtonText(QDir::toNativeSeparators(path)), this, [this, path] { openFile(path); });
        recent->setEnabled(!recent->isEmpty());
    });
    addBarButton(m_barLeft, addCommand(Menu::File, tr("&Save"), QKeySequence::Save, [this] { m_files->save(); }),
                 Button::Plain);
    addCommand(Menu::File, tr("Save &as…"), QKeySequence("Ctrl+Shift+S"), [this] { m_files->saveAs(); });
    menu->addSeparator();
    QAction* end = menu->addSeparator();
    addCommand(Menu::File, tr("&Quit"), QKeySequence("Ctrl+Q"), [this] { close(); })->setMenuRole(QAction::QuitRole);
    m_menuEnds[static_cast<size_t>(Menu::File)] = end;
}

void MainWindow::addEditCommands()
{
    QUndoStack* history = &m_document.undoStack();
    QAction* undo = addCommand(Menu::Edit, tr("&Undo"), QKeySequence::Undo, [history] { history->undo(); });
    QAction* redo = addCommand(Menu::Edit, tr("&Redo"), {}, [history] { history->redo(); });
    redo->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
    addBarButton(m_barLeft, undo, Button::Plain);
    addBarButton(m_barLeft, redo, Button::Plain);
    const auto name = [](QAction* action, const QString& verb, bool possible, const QString& step) {
        action->setEnabled(possible);
        action->setText(possible ? verb + ": " + plainButtonText(step) : verb);
    };
    const auto follow = [history, undo, redo, name] {
        name(undo, tr("&Undo"), history->canUndo(), history->undoText());
        name(redo, tr("&Redo"), history->canRedo(), history->redoText());
    };
    connect(history, &QUndoStack::indexChanged, this, follow);
    follow();
    menuOf(Menu::Edit)->addSeparator();
    addCommand(Menu::Edit, tr("Go to an &input…"), QKeySequence("Ctrl+G"), [this] {
        showPage("Compare");
        m_compare->pickField();
    });
}

void MainWindow::addViewCommands()
{
    QMenu* menu = menuOf(Menu::View);
    menu->addSeparator();
    for (QAction* action : m_compare->viewActions()) {
        menu->addAction(action);
        addAction(action);
    }
    QAction* dark = addCommand(Menu::View, tr("&Dark theme"), QKeySequence("Ctrl+Shift+D"), [] {
        const Theme theme = themeColors().dark ? Theme::Light : Theme::Dark;
        applyTheme(theme);
        rememberTheme(theme);
    });
    dark->setCheckable(true);
    followTheme(dark, [dark] { dark->setChecked(themeColors().dark); });
    menu->addSeparator();
}

void MainWindow::addHelpCommands()
{
    addCommand(Menu::Help, tr("&Keyboard shortcuts"), QKeySequence::HelpContents, [this] { showShortcuts(this); });
    QAction* end = menuOf(Menu::Help)->addSeparator();
    addCommand(Menu::Help, tr("&About Ridgepoint"), {}, [this] { showAbout(this); })->setMenuRole(QAction::AboutRole);
    m_menuEnds[static_cast<size_t>(Menu::Help)] = end;
}

void MainWindow::fillExamples(QMenu* menu)
{
    menu->setToolTipsVisible(true);
    std::string group;
    for (const Example& example : examples()) {
        if (std::exchange(group, example.group) != example.group) {
            menu->addSeparator();
            QAction* heading = menu->addAction(plainButtonText(toQString(group)));
            heading->setFont(textFont(12, QFont::Bold));
            heading->setEnabled(false);
        }
        menu->addAction(plainButtonText(toQString(example.title)), this,
                        [this, id = example.id] { m_files->openExample(id); })
            ->setToolTip(plainTip(toQString(example.description)));
    }
}

} // namespace ridgepoint
