#include "report/pdf/page_composer.h"

#include <QPainter>

#include <algorithm>

// The parts of the first page that are set by hand.
namespace ridgepoint {

void PageComposer::masthead(const Masthead& masthead)
{
    const Palette& palette = printPalette();
    const double width = m_width;
    const QSizeF logoSize =
        masthead.logo.isNull() ? QSizeF(0, 0) : QSizeF(masthead.logo.size()).scaled(170, 42, Qt::KeepAspectRatio);
    const double space = width - logoSize.width() - 16;
    const TextBlock organization(oneLine(masthead.organization), {13, QFont::Bold}, space, 2);
    const TextBlock kind(oneLine(masthead.kind), {10, QFont::Bold, palette.muted}, space);
    const double height = std::max(logoSize.height(), organization.height() + kind.height()) + 8;
    add({height, [=, logo = masthead.logo](QPainter& painter) {
             kind.paint(painter, {0, height - 8 - kind.height()});
             organization.paint(painter, {0, height - 8 - kind.height() - organization.height()});
             if (!logo.isNull())
                 painter.drawImage(QRectF({width - logoSize.width(), 0}, logoSize), logo);
             paintRule(painter, 0, width, height, printPalette().accent, 2);
         }});

    const QString title = oneLine(masthead.title);
    TextLook look{27, QFont::Bold, palette.accent};
    while (look.size > 17 && TextBlock(title, look, width).height() > (look.size > 22 ? 36 : 64))
        look.size -= 1;
    const TextBlock heading(title, look, width, 6);
    const TextBlock byline(oneLine(masthead.byline), {.size = 11, .color = palette.muted}, width, 2);
    const TextBlock purpose(oneLine(masthead.purpose), {}, width, 3);
    add({heading.height() + 3 + byline.height() + (purpose.height() > 0 ? purpose.height() + 6 : 0),
         [=](QPainter& painter) {
             heading.paint(painter, {});
             byline.paint(painter, {0, heading.height() + 3});
             purpose.paint(painter, {0, heading.height() + 9 + byline.height()});
         },
         14});
}

void PageComposer::panel(const RequestPanel& panel)
{
    constexpr double padding = 15;
    const Palette& palette = printPalette();
    const double width = m_width;
    const double inner = width - 2 * padding;
    std::vector<std::pair<QPointF, TextBlock>> texts;
    const auto put = [&](double left, double top, const std::string& text, const TextLook& look, double space,
                         int lines) {
        texts.emplace_back(QPointF(left, top), TextBlock(oneLine(text), look, space, lines));
        return top + texts.back().second.height();
    };
    const TextLook small{.size = 10, .color = palette.muted};
    double top = put(padding, padding - 3, panel.label, {10, QFont::Bold, palette.muted}, inner, 1);
    top = put(padding, top + 1, panel.what, {16, QFont::Bold}, inner, 3);
    top = put(padding, top, panel.detail, {}, inner, 3);
    double rule = 0;
    if (!panel.figures.empty()) {
        rule = top + 9;
        double left = padding;
        const double column = inner / static_cast<double>(panel.figures.size());
        for (const KeyFigure& figure : panel.figures) {
            const double space = column - 8;
            TextLook large{22, QFont::Bold, palette.accent};
            while (large.size > 12 && large.measuredFont().width(oneLine(figure.value)) > space)
                large.size -= 1;
            put(left, rule + 8, figure.label, small, space, 1);
            put(left, rule + 23, figure.value, large, space, 1);
            top = std::max(top, put(left, rule + 51, figure.detail, small, space, 2));
            left += column;
        }
    }
    const double height = top + padding - 3;
    add({height,
         [=](QPainter& painter) {
             painter.fillRect(QRectF(0, 0, width, height), printPalette().accentSoft);
             if (rule > 0)
                 paintRule(painter, padding, width - padding, rule, printPalette().border);
             for (const auto& [position, text] : texts)
                 text.paint(painter, position);
         },
         13});
}

void PageComposer::signatures()
{
    const double width = m_width;
    const TextLook small{.size = 10, .color = printPalette().muted};
    const double column = (width - 2 * 22) / 3;
    const std::vector<TextBlock> roles{{"Requested by", {10, QFont::Bold}, column},
                                       {"Finance", {10, QFont::Bold}, column},
                                       {"Approved by", {10, QFont::Bold}, column}};
    const TextBlock hint("Name, signature, date", small, column);
    add({signatureHeight,
         [=](QPainter& painter) {
             double left = 0;
             for (const TextBlock& role : roles) {
                 paintRule(painter, left, left + column, signatureHeight - 17, printPalette().text);
                 role.paint(painter, {left, signatureHeight - 14});
                 hint.paint(painter, {left, signatureHeight - 14}, Qt::AlignRight);
                 left += column + 22;
             }
         },
         room() - signatureHeight - 0.01});
}

} // namespace ridgepoint
