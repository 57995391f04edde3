#include "ui/flat_style.h"

#include "ui/theme.h"
#include "ui/widgets/line_text.h"
#include "ui/widgets/painting.h"
#include "ui/widgets/plain_text.h"

#include <QDialogButtonBox>
#include <QPainter>
#include <QStyleOption>
#include <QWidget>

namespace ridgepoint {

namespace {

constexpr double controlRadius = 5;
constexpr int controlHeight = 28;

ButtonStyle buttonStyleOf(const QWidget* widget)
{
    return static_cast<ButtonStyle>(widget ? widget->property(FlatStyle::buttonStyleProperty).toInt() : 0);
}

bool hasKeyboardFocus(const QStyleOption& option)
{
    return option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
}

bool isHovered(const QStyleOption& option)
{
    return option.state.testFlags(QStyle::State_MouseOver | QStyle::State_Enabled);
}

void paintInputPanel(QPainter& painter, const QStyleOption& option, const QWidget* widget)
{
    const Palette& colors = themeColors();
    const bool invalid = widget && widget->property(FlatStyle::invalidProperty).toBool();
    const bool focused = option.state.testFlag(QStyle::State_HasFocus);
    const QColor resting = withAlpha(colors.muted, isHovered(option) ? 0.7 : 0.36);
    paintRounded(painter, option.rect, controlRadius,
                 option.state.testFlag(QStyle::State_Enabled) ? colors.surface : colors.background,
                 invalid ? colors.bad : (focused ? colors.accent : resting), invalid || focused ? 1.6 : 1);
}

void paintButtonPanel(QPainter& painter, const QStyleOption& option, ButtonStyle style)
{
    const Palette& colors = themeColors();
    const bool down = option.state.testAnyFlags(QStyle::State_Sunken | QStyle::State_On);
    if (style == ButtonStyle::Primary) {
        const bool enabled = option.state.testFlag(QStyle::State_Enabled);
        paintRounded(painter, option.rect, controlRadius, withAlpha(colors.accent, enabled ? 1 : 0.4));
    } else if (style == ButtonStyle::Normal) {
        paintRounded(painter, option.rect, controlRadius, down ? colors.accentSoft : colors.surface,
                     down ? colors.accent : withAlpha(colors.muted, 0.36));
    }
    if (down || isHovered(option))
        paintRounded(painter, option.rect, controlRadius, withAlpha(colors.text, down ? 0.1 : 0.06));
    if (hasKeyboardFocus(option))
        paintRounded(painter, option.rect, controlRadius, {},
                     style == ButtonStyle::Primary ? colors.text : colors.accent, 2);
}

void paintTab(QPainter& painter, const QStyleOptionTab& tab)
{
    const Palette& colors = themeColors();
    const bool selected = tab.state.testFlag(QStyle::State_Selected);
    painter.save();
    painter.setPen(selected ? colors.accent : (isHovered(tab) ? colors.text : colors.muted));
    painter.drawText(tab.rect.adjusted(0, 0, 0, -2), Qt::AlignCenter | Qt::TextHideMnemonic, tab.text);
    painter.restore();
    if (selected)
        paintRounded(painter, QRectF(tab.rect.left() + 6, tab.rect.bottom() - 2, tab.rect.width() - 12, 3), 1.5,
                     colors.accent);
    if (selected && hasKeyboardFocus(tab))
        paintRounded(painter, tab.rect.adjusted(1, 2, -1, -4), controlRadius, {}, colors.accent);
}

void paintHeading(QPainter& painter, const QStyleOptionHeader& header)
{
    const Palette& colors = themeColors();
    const bool sorted = header.sortIndicator != QStyleOptionHeader::None;
    painter.fillRect(header.rect, colors.surface);
    painter.fillRect(header.rect.left(), header.rect.bottom(), header.rect.width(), 1, colors.border);
    const QRect room = header.rect.adjusted(8, 0, -8, 0);
    painter.save();
    painter.setFont(textFont(std::max(painter.font().pixelSize() - 1, 12), QFont::Bold));
    painter.setPen(sorted ? colors.text : colors.muted);
    paintLine(painter, room, static_cast<int>(header.textAlignment), header.text);
    painter.restore();
    if (sorted)
        paintChevron(painter, QPointF(header.rect.center().x(), header.rect.top() + 3),
                     header.sortIndicator == QStyleOptionHeader::SortDown ? Qt::UpArrow : Qt::DownArrow, colors.accent);
}

void paintSlider(QPainter& painter, const QStyleOption& option, const QRectF& handle)
{
    const Palette& colors = themeColors();
    QRectF groove(option.rect.left() + 1, handle.center().y() - 1.5, option.rect.width() - 2, 3);
    paintRounded(painter, groove, 1.5, colors.border);
    groove.setRight(handle.center().x());
    const QColor fill = option.state.testFlag(QStyle::State_Enabled) ? colors.accent : colors.muted;
    paintRounded(painter, groove, 1.5, fill);
    QRectF knob(0, 0, 12, 12);
    knob.moveCenter(handle.center());
    paintRounded(painter, knob, 6, fill, hasKeyboardFocus(option) ? colors.text : QColor(), 2);
}

void paintProgress(QPainter& painter, const QStyleOptionProgressBar& bar)
{
    const double span = static_cast<double>(bar.maximum) - bar.minimum;
    QRectF done = bar.rect;
    paintRounded(painter, done, controlRadius, themeColors().track);
    done.setWidth(done.width() * (span > 0 ? std::max(0.0, (bar.progress - bar.minimum) / span) : 1));
    paintRounded(painter, done, controlRadius, withAlpha(themeColors().accent, 0.45));
}

} // namespace

FlatStyle::FlatStyle() : QProxyStyle("Fusion") {}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const
{
    const Palette& colors = themeColors();
    switch (element) {
    case PE_PanelLineEdit:
        if (const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option); frame && frame->lineWidth > 0)
            return paintInputPanel(*painter, *option, widget);
        break;
    case PE_PanelButtonCommand:
        return paintButtonPanel(*painter, *option, buttonStyleOf(widget));
    case PE_PanelButtonTool:
        return paintButtonPanel(*painter, *option,
                                option->state.testFlag(State_AutoRaise) ? ButtonStyle::Quiet : ButtonStyle::Normal);
    case PE_IndicatorCheckBox:
    case PE_IndicatorItemViewItemCheck:
        return paintTickBox(*painter, option->rect, option->state.testFlag(State_On));
    case PE_IndicatorArrowDown:
        return paintChevron(*painter, QRectF(option->rect).center(), Qt::DownArrow, colors.muted);
    case PE_FrameFocusRect:
        if (option->state.testFlag(State_KeyboardFocusChange) && !(widget && widget->inherits("QPushButton")))
            paintRounded(*painter, option->rect, 3, {}, colors.accent);
        return;
    case PE_Frame:
        return paintRounded(*painter, option->rect, 0, {}, colors.border);
    case PE_PanelMenu:
        return paintRounded(*painter, option->rect, 0, colors.surface, withAlpha(colors.muted, 0.5));
    case PE_FrameTabBarBase:
    case PE_FrameTabWidget:
    case PE_FrameStatusBarItem:
    case PE_IndicatorTabTearLeft:
    case PE_IndicatorTabTearRight:
        return;
    default:
        break;
    }
    QProxyStyle::drawPrimitive(element, option, painter, widget);
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const
{
    const Palette& colors = themeColors();
    if (const auto* tab = qstyleoption_cast<const QStyleOptionTab*>(option); tab && element == CE_TabBarTab)
        return paintTab(*painter, *tab);
    if (const auto* header = qstyleoption_cast<const QStyleOptionHeader*>(option); header && element == CE_Header)
        return paintHeading(*painter, *header);
    if (const auto* bar = qstyleoption_cast<const QStyleOptionProgressBar*>(option); bar && element == CE_ProgressBar) {
        paintProgress(*painter, *bar);
        if (bar->textVisible)
            drawItemText(painter, bar->rect, Qt::AlignCenter, bar->palette, true, bar->text, QPalette::Text);
        return;
    }
    if (const auto* box = qstyleoption_cast<const QStyleOptionComboBox*>(option); box && element == CE_ComboBoxLabel) {
        QStyleOptionComboBox elided = *box;
        const int room = subControlRect(CC_ComboBox, box, SC_ComboBoxEditField, widget).width() - 2;
        elided.currentText = box->fontMetrics.elidedText(box->currentText, Qt::ElideRight, room);
        return QProxyStyle::drawControl(element, &elided, painter, widget);
    }
    if (element == CE_HeaderEmptyArea || element == CE_MenuBarEmptyArea)
        return painter->fillRect(option->rect, colors.surface);
    if (element == CE_Splitter) {
        if (isHovered(*option))
            paintRounded(*painter, option->rect.adjusted(2, 2, -2, -2), 2, colors.border);
        return;
    }
    if (const auto* item = qstyleoption_cast<const QStyleOptionMenuItem*>(option); item && element == CE_MenuBarItem) {
        painter->fillRect(item->rect, colors.surface);
        if (item->state.testFlag(State_Selected))
            paintRounded(*painter, item->rect, controlRadius, colors.accentSoft);
        return drawItemText(painter, item->rect, Qt::AlignCenter | Qt::TextHideMnemonic, item->palette, true,
                            item->text, QPalette::Text);
    }
    if (const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
        button && element == CE_PushButtonLabel) {
        QStyleOptionButton colored = *button;
        const ButtonStyle style = buttonStyleOf(widget);
        if (style == ButtonStyle::Primary)
            colored.palette.setColor(QPalette::ButtonText, colors.onAccent);
        else if (style == ButtonStyle::Link && button->state.testFlag(State_Enabled))
            colored.palette.setColor(QPalette::ButtonText, colors.accent);
        return QProxyStyle::drawControl(element, &colored, painter, widget);
    }
    QProxyStyle::drawControl(element, option, painter, widget);
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                                   const QWidget* widget) const
{
    const Palette& colors = themeColors();
    if (control == CC_ComboBox) {
        paintInputPanel(*painter, *option, widget);
        paintChevron(*painter, QPointF(option->rect.right() - 12, QRectF(option->rect).center().y()), Qt::DownArrow,
                     colors.muted);
    } else if (control == CC_Slider && option->state.testFlag(State_Horizontal)) {
        paintSlider(*painter, *option, subControlRect(control, option, SC_SliderHandle, widget));
    } else if (control == CC_ScrollBar) {
        const auto* bar = qstyleoption_cast<const QStyleOptionSlider*>(option);
        if (bar && bar->minimum == bar->maximum)
            return;
        const QRect handle = subControlRect(control, option, SC_ScrollBarSlider, widget);
        paintRounded(*painter, handle.adjusted(2, 2, -2, -2), 3,
                     withAlpha(colors.muted, isHovered(*option) ? 0.7 : 0.35));
    } else {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

QRect FlatStyle::subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                                const QWidget* widget) const
{
    if (control == CC_ComboBox && part == SC_ComboBoxEditField)
        return option->rect.adjusted(7, 2, -20, -2);
    return QProxyStyle::subControlRect(control, option, part, widget);
}

QRect FlatStyle::subElementRect(SubElement element, const QStyleOption* option, const QWidget* widget) const
{
    const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
    if (element == SE_LineEditContents && frame && frame->lineWidth > 0)
        return option->rect.adjusted(6, 1, -4, -1);
    return QProxyStyle::subElementRect(element, option, widget);
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                                  const QWidget* widget) const
{
    const QSize usual = QProxyStyle::sizeFromContents(type, option, size, widget);
    switch (type) {
    case CT_PushButton:
        if (buttonStyleOf(widget) == ButtonStyle::Link)
            return size + QSize(8, 6);
        return {size.width() + (buttonStyleOf(widget) == ButtonStyle::Quiet ? 16 : 28),
                std::max(controlHeight, size.height() + 8)};
    case CT_LineEdit:
    case CT_ComboBox:
    case CT_SpinBox:
        return {usual.width() + 8, std::max(controlHeight, usual.height())};
    case CT_TabBarTab:
        return {size.width(), std::max({32, size.height(), widget ? widget->minimumHeight() : 0})};
    case CT_MenuBarItem:
        return size + QSize(18, 10);
    case CT_MenuItem:
        return usual.height() > 12 ? usual + QSize(0, 4) : usual;
    case CT_HeaderSection:
        return {usual.width() + 8, std::max(controlHeight, usual.height())};
    default:
        return usual;
    }
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const
{
    switch (metric) {
    case PM_ScrollBarExtent:
        return 10;
    case PM_IndicatorWidth:
    case PM_IndicatorHeight:
        return 16;
    case PM_SplitterWidth:
        return 8;
    case PM_TabBarTabHSpace:
        return 22;
    case PM_MenuVMargin:
    case PM_ToolTipLabelFrameWidth:
        return 5;
    default:
        return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* result) const
{
    switch (hint) {
    case SH_ComboBox_Popup:
    case SH_ComboBox_AllowWheelScrolling: // Scrolling a form must not change what passes under the pointer.
    case SH_DialogButtonBox_ButtonsHaveIcons:
    case SH_EtchDisabledText:
        return 0;
    case SH_DialogButtonLayout: // The main button comes last, as in the dialogs that lay out their own.
        return QDialogButtonBox::GnomeLayout;
    case SH_Menu_Scrollable:
        return 1;
    case SH_Slider_AbsoluteSetButtons:
        return Qt::LeftButton;
    case SH_Table_GridLineColor:
        return static_cast<int>(themeColors().border.rgba());
    default:
        return QProxyStyle::styleHint(hint, option, widget, result);
    }
}

void FlatStyle::polish(QWidget* widget)
{
    QProxyStyle::polish(widget);
    // Only the handle of a scroll bar is drawn, over whatever is behind it.
    if (widget->inherits("QScrollBar"))
        widget->setAttribute(Qt::WA_OpaquePaintEvent, false);
}

} // namespace ridgepoint
