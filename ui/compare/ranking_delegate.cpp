#include "ui/compare/ranking_delegate.h"

#include "present/ranking/shortlist.h"
#include "ui/compare/ranking_model.h"
#include "ui/theme.h"
#include "ui/widgets/painting.h"

#include <QPainter>

#include <algorithm>

namespace ridgepoint {

void RankingDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    paintGround(*painter, option);
    QRect room = option.rect.adjusted(padding, 0, -padding, 0);
    const int row = index.row();
    if (index.column() == RankingModel::pinColumn) {
        paintTickBox(*painter, QRectF(room.left(), room.center().y() - 7, 15, 15), m_model.isPinned(row));
        return;
    }
    if (index.column() == m_model.barColumn())
        return paintCostBar(*painter, room, row);
    const RankingField field = m_model.columnAt(index.column())->field;
    if (field == RankingField::Accelerator) {
        paintName(*painter, option.rect, row);
        room.setLeft(room.left() + nameIndent);
    }
    paintText(*painter, option, index, room);
}

QSize RankingDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    QSize size = CellDelegate::sizeHint(option, index);
    if (index.column() == m_model.columnOf(RankingField::Accelerator))
        size.rwidth() += nameIndent;
    return size;
}

Color RankingDelegate::colorOfRow(int row) const
{
    return seriesColor(m_model.shortlist(), m_model.results().ranking().indexOf(*m_model.rowAt(row).option));
}

void RankingDelegate::paintName(QPainter& painter, const QRect& cell, int row) const
{
    const double middle = QRectF(cell).center().y();
    if (m_model.isExpandable(row))
        paintChevron(painter, {cell.left() + 7.0, middle}, m_model.isExpanded(row) ? Qt::DownArrow : Qt::RightArrow,
                     themeColors().muted);
    if (const Color color = colorOfRow(row); color.scale == Color::Scale::Series)
        paintRounded(painter, QRectF(cell.left() + 17, middle - 4.5, 9, 9), 4.5, themeColors().color(color));
}

void RankingDelegate::paintCostBar(QPainter& painter, const QRectF& room, int row) const
{
    if (m_model.barScale() <= Money{})
        return;
    const Cost& cost = m_model.rowAt(row).cost();
    const Color color = colorOfRow(row);
    const QColor fill = withAlpha(themeColors().color(color), color.scale == Color::Scale::Series ? 1 : 0.35);
    const auto widthOf = [&](Money amount) { return std::clamp(amount / m_model.barScale(), 0.0, 1.0) * room.width(); };
    const double middle = std::floor(room.center().y());
    const QRectF bar(room.left(), middle - 6, std::max(2.0, widthOf(cost.total)), 12);
    if (cost.total > m_model.barScale()) {
        // It fades out, since it runs off the scale.
        QLinearGradient fade(bar.topLeft(), bar.topRight());
        fade.setStops({{0.6, fill}, {1, withAlpha(fill, 0)}});
        return painter.fillRect(bar, fade);
    }
    paintRounded(painter, bar, 2, fill);
    const QRectF range(room.left() + widthOf(cost.low), middle - 0.5, widthOf(cost.high) - widthOf(cost.low), 1);
    if (range.width() < 2)
        return;
    for (const QRectF& stroke :
         {range, QRectF(range.left(), middle - 3.5, 1, 7), QRectF(range.right() - 1, middle - 3.5, 1, 7)})
        painter.fillRect(stroke, themeColors().text);
}

} // namespace ridgepoint
