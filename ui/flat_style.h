#pragma once

#include <QProxyStyle>

namespace ridgepoint {

/// Draws Qt's controls flat, in the theme's colors. It is far quicker than a style sheet, and sharp at any scale.
class FlatStyle : public QProxyStyle {
public:
    /// Properties of a widget that change how it is drawn.
    static constexpr auto buttonStyleProperty = "buttonStyle"; ///< A ButtonStyle.
    static constexpr auto invalidProperty = "invalid";         ///< True outlines a line edit in red.

    FlatStyle();

    using QProxyStyle::polish;
    void polish(QWidget* widget) override;

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override;
    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override;
    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                            const QWidget* widget) const override;
    QRect subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                         const QWidget* widget) const override;
    QRect subElementRect(SubElement element, const QStyleOption* option, const QWidget* widget) const override;
    QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                           const QWidget* widget) const override;
    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override;
    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* result) const override;
};

} // namespace ridgepoint
