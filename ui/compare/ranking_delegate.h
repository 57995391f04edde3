#pragma once

#include "present/text/chart_spec.h"
#include "ui/widgets/cell_delegate.h"

namespace ridgepoint {

class RankingModel;

/// Adds the ranking's pictures to its cells: pins, the shortlist's colors and a bar of cost.
class RankingDelegate : public CellDelegate {
public:
    /// The room at the left of an accelerator's name, for its chevron and color.
    static constexpr int nameIndent = 24;

    RankingDelegate(const RankingModel& model, QObject* parent) : CellDelegate(parent), m_model(model) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    Color colorOfRow(int row) const;
    void paintName(QPainter& painter, const QRect& cell, int row) const;
    void paintCostBar(QPainter& painter, const QRectF& room, int row) const;

    const RankingModel& m_model;
};

} // namespace ridgepoint
