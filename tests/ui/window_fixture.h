#pragma once

#include "support/frozen_catalog.h"
#include "ui/document.h"
#include "ui/main_window.h"

#include <QAbstractButton>

class QLineEdit;

namespace ridgepoint::testing {

/// Sets the light theme, and keeps the settings of this process in a folder that goes with it.
void prepareApplication();

/// A scenario from the text of its file.
Scenario scenarioOf(const std::string& json, const CatalogPtr& catalog = frozenCatalog());
/// Serves Llama 3.1 8B at 20 requests a second.
Scenario servingScenario();

/// The real window, shown, on a catalog file of its own.
class WindowFixture {
public:
    explicit WindowFixture(Scenario scenario = servingScenario(), const CatalogPtr& catalog = frozenCatalog());

    /// Waits for the ranking, the curves and the analysis, and for the window to show them.
    void settle() const;
    /// Unfolds the form as far as need be, and returns the input's line edit; null when it has none.
    QLineEdit* edit(const QString& path);
    /// Types over an input's text, key by key, then settles.
    void type(const QString& path, const QString& text);
    /// A command by its text, without the ampersand; null when there is none.
    QAction* command(const QString& text) const;

    Document document;
    MainWindow window;
};

/// The visible control with this accessible name; null when there is none.
template <class Control = QAbstractButton>
Control* controlNamed(const QWidget& root, const QString& name)
{
    for (Control* control : root.findChildren<Control*>()) {
        if (control->isVisible() && control->accessibleName() == name)
            return control;
    }
    return nullptr;
}

/// The texts of its visible labels, and of all of them; a line each.
std::string labelsOnShow(const QWidget& root);
std::string labelsIn(const QWidget& dialog);

/// Presses this button of the next question that is asked.
void answerNextQuestion(const QString& button);
/// The text and detail of the message on show, which it dismisses; empty when there is none.
QString takeMessage();

} // namespace ridgepoint::testing
