#pragma once

class QIcon;
class QWidget;

namespace ridgepoint {

QIcon programIcon();
/// The version, and the licenses of what the program is built from. Returns at once.
void showAbout(QWidget* parent);
/// Lists the keys of the window's commands. Returns at once.
void showShortcuts(QWidget* window);

} // namespace ridgepoint
