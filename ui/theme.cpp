#include "ui/theme.h"

#include "ui/flat_style.h"

#include <QApplication>
#include <QPalette>
#include <QPointer>
#include <QSettings>
#include <QToolTip>

namespace ridgepoint {

namespace {

constexpr auto themeSetting = "window/theme";

struct ThemeState {
    Theme theme = Theme::Light;
    QPointer<QStyle> style;
    std::vector<std::pair<QPointer<QObject>, std::function<void()>>> followers;
};

ThemeState& themeState()
{
    static ThemeState state;
    return state;
}

/// Every role is set: those that Qt derives are barely visible on a dark ground.
QPalette widgetPalette(const Palette& colors)
{
    QPalette palette;
    const auto set = [&](const QColor& color, std::initializer_list<QPalette::ColorRole> roles) {
        for (const QPalette::ColorRole role : roles)
            palette.setColor(role, color);
    };
    set(colors.background, {QPalette::Window, QPalette::AlternateBase});
    set(colors.surface, {QPalette::Base, QPalette::Button, QPalette::ToolTipBase, QPalette::Light});
    set(colors.text,
        {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText, QPalette::HighlightedText});
    set(colors.muted, {QPalette::PlaceholderText, QPalette::Shadow});
    set(colors.border, {QPalette::Mid, QPalette::Midlight, QPalette::Dark});
    set(colors.accent, {QPalette::Link, QPalette::LinkVisited});
    set(colors.bad, {QPalette::BrightText});
    QColor selection = colors.accent;
    selection.setAlphaF(colors.dark ? 0.32F : 0.2F);
    set(selection, {QPalette::Highlight});
    QColor disabled = colors.muted;
    disabled.setAlphaF(0.6F);
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, disabled);
    return palette;
}

} // namespace

void applyTheme(Theme theme)
{
    ThemeState& state = themeState();
    state.theme = theme;
    if (!state.style) {
        state.style = new FlatStyle;
        QApplication::setStyle(state.style);
        QApplication::setFont(textFont(13));
    }
    const QPalette palette = widgetPalette(themeColors());
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
    for (const auto& [context, restyle] : std::vector(state.followers)) {
        if (context)
            restyle();
    }
}

const Palette& themeColors()
{
    return themeState().theme == Theme::Dark ? darkPalette() : lightPalette();
}

void followTheme(QObject* context, const std::function<void()>& restyle)
{
    auto& followers = themeState().followers;
    std::erase_if(followers, [](const auto& follower) { return follower.first.isNull(); });
    followers.emplace_back(context, restyle);
    restyle();
}

Theme preferredTheme()
{
    const QString chosen = QSettings().value(themeSetting).toString();
    if (!chosen.isEmpty())
        return chosen == "dark" ? Theme::Dark : Theme::Light;
    return QApplication::palette().color(QPalette::Window).lightnessF() < 0.5F ? Theme::Dark : Theme::Light;
}

void rememberTheme(Theme theme)
{
    QSettings().setValue(themeSetting, theme == Theme::Dark ? "dark" : "light");
}

} // namespace ridgepoint
