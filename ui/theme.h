#pragma once

#include "charts/palette.h"

#include <functional>

class QObject;

namespace ridgepoint {

enum class Theme { Light, Dark };

/// Sets the application's style, font and colors.
void applyTheme(Theme theme);
/// Those of the theme in force. Read them when painting.
const Palette& themeColors();
/// Calls the function now, and after each change of theme for as long as the context lives.
void followTheme(QObject* context, const std::function<void()>& restyle);

/// The user's last choice, else the one that suits the desktop.
Theme preferredTheme();
void rememberTheme(Theme theme);

} // namespace ridgepoint
