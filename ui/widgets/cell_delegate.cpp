#include "ui/widgets/cell_delegate.h"

#include "ui/theme.h"
#include "ui/widgets/line_text.h"
#include "ui/widgets/painting.h"
#include "ui/widgets/plain_text.h"

#include <QPainter>

#include <algorithm>

namespace ridgepoint {

namespace {

QFont boldOfAnyFont()
{
    QFont font;
    font.setBold(true);
    return font;
}

QFont fontOfCell(const QStyleOptionViewItem& option, const QModelIndex& index)
{
    const QVariant own = index.data(Qt::FontRole);
    return own.isValid() ? own.value<QFont>().resolve(option.font) : option.font;
}

/// Between words, unless one of them is wider than the cell.
int wrappingOfCell(const QFontMetrics& metrics, const QString& text, int width)
{
    const bool overflows = metrics.boundingRect(0, 0, width, 0, Qt::TextWordWrap, text).width() > width + 1;
    return overflows ? Qt::TextWrapAnywhere : Qt::TextWordWrap;
}

} // namespace

QVariant cellData(const Cell& cell, bool numeric, int role)
{
    switch (role) {
    case Qt::DisplayRole:
        return toQString(cell.text);
    case Qt::ToolTipRole:
        return plainTip(toQString(cell.tip.empty() && cell.text.size() > 24 ? cell.text : cell.tip));
    case Qt::ForegroundRole:
        return themeColors().color(cell.tone);
    case Qt::FontRole:
        return cell.tone == Tone::Strong ? QVariant(boldOfAnyFont()) : QVariant();
    case Qt::TextAlignmentRole:
        return static_cast<int>(Qt::AlignVCenter | (numeric ? Qt::AlignRight : Qt::AlignLeft));
    case stepRole:
        return toQString(cell.step);
    default:
        return {};
    }
}

bool matchesWords(const QString& text, const QString& words)
{
    const QStringList parts = words.split(' ', Qt::SkipEmptyParts);
    return std::all_of(parts.begin(), parts.end(),
                       [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
}

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    paintGround(*painter, option);
    paintText(*painter, option, index, option.rect.adjusted(padding, 0, -padding, 0));
}

QSize CellDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const QFontMetrics metrics(fontOfCell(option, index));
    const QString text = index.data().toString();
    const int lineHeight = std::max(rowHeight, metrics.height() * 7 / 4);
    if (!m_wraps || option.rect.width() <= 2 * padding)
        return {widthOfLine(text, fontOfCell(option, index)) + 2 * padding + 2, lineHeight};
    const int width = option.rect.width() - 2 * padding;
    const QRect lines = metrics.boundingRect(0, 0, width, 0, wrappingOfCell(metrics, text, width), text);
    return {option.rect.width(), lines.height() + lineHeight - metrics.height()};
}

void CellDelegate::paintGround(QPainter& painter, const QStyleOptionViewItem& option) const
{
    const Palette& colors = themeColors();
    const QRect& rect = option.rect;
    if (option.state.testFlag(QStyle::State_Selected))
        painter.fillRect(rect, colors.accentSoft);
    painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, withAlpha(colors.border, 0.6));
    if (option.state.testFlag(QStyle::State_HasFocus) && option.widget &&
        option.widget->window()->testAttribute(Qt::WA_KeyboardFocusChange))
        paintRounded(painter, rect.adjusted(0, 0, 0, -1), 3, {}, colors.accent);
}

void CellDelegate::paintText(QPainter& painter, const QStyleOptionViewItem& option, const QModelIndex& index,
                             const QRect& room) const
{
    const QString text = index.data().toString();
    if (text.isEmpty())
        return;
    const bool link = option.state.testFlag(QStyle::State_MouseOver) && !index.data(stepRole).toString().isEmpty();
    QFont font = fontOfCell(option, index);
    if (link)
        font.setUnderline(true);
    painter.save();
    painter.setFont(font);
    painter.setPen(link ? themeColors().accent : index.data(Qt::ForegroundRole).value<QColor>());
    const int alignment = index.data(Qt::TextAlignmentRole).toInt();
    if (m_wraps)
        painter.drawText(room, alignment | wrappingOfCell(QFontMetrics(font), text, room.width()), text);
    else
        paintLine(painter, room, alignment, text);
    painter.restore();
}

} // namespace ridgepoint
