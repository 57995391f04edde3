#pragma once

#include "ui/widgets/lazy_pages.h"

#include <QMainWindow>

#include <array>

class QHBoxLayout;

namespace ridgepoint {

class ComparePage;
class Document;
class ScenarioFiles;

/// The frame: menus, the bar of pages and the status bar. What goes in it is listed in features.cpp.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    enum class Menu { File, Edit, View, Help };
    /// Whether an action also gets a button at the right of the top bar.
    enum class Button { None, Plain, Primary };

    explicit MainWindow(Document& document);

    Document& document() const { return m_document; }
    ScenarioFiles& files() const { return *m_files; }

    void addPage(const QString& name, PageFactory factory);
    void addCompareTab(const QString& name, PageFactory factory);
    void setCompareTabVisible(const QString& name, bool visible);
    QAction* addCommand(Menu menu, const QString& text, const QKeySequence& shortcut, std::function<void()> run,
                        Button button = Button::None);
    void addSeparator(Menu menu);
    /// Offers a dropped or opened file to the handler, which returns whether it took it. Scenarios come last.
    void addFileHandler(std::function<bool(const QString& path)> handler);

    /// Each builds the page or tab if need be, and returns it; null when there is none of that name.
    QWidget* showPage(const QString& name);
    QWidget* showCompareTab(const QString& name);
    QStringList pageNames() const;
    QStringList compareTabNames() const;

    /// Any file that the window reads. Problems are shown, not thrown.
    void openFile(const QString& path);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void changeEvent(QEvent* event) override;
    bool focusNextPrevChild(bool next) override;

private:
    void addFileCommands();
    void addEditCommands();
    void addViewCommands();
    void addHelpCommands();
    void fillExamples(QMenu* menu);
    QMenu* menuOf(Menu menu) const { return m_menus[static_cast<size_t>(menu)]; }
    QWidget* makeTopBar();
    void makeStatusBar();
    void addBarButton(QHBoxLayout* side, QAction* action, Button button);
    void updateTitle();

    Document& m_document;
    ScenarioFiles* m_files;
    LazyPages* m_pages;
    ComparePage* m_compare;
    std::array<QMenu*, 4> m_menus{};
    std::array<QAction*, 4> m_menuEnds{}; ///< Commands are added before these.
    QHBoxLayout* m_barLeft = nullptr;
    QHBoxLayout* m_barRight = nullptr;
    std::vector<std::function<bool(const QString&)>> m_fileHandlers;
};

/// Adds every page, tab and command beyond the frame's own.
void addFeatures(MainWindow& window);

} // namespace ridgepoint
