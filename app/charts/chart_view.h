#pragma once

#include "charts/palette.h"

#include <QWidget>

#include <functional>
#include <memory>

namespace ridgepoint {

/// Shows any ChartSpec, at any size from a card's up. Values appear on hover and under the arrow keys; rows that do not
/// fit scroll; the context menu copies or saves it as PNG or SVG. It paints the palette's surface, and no frame.
class ChartView : public QWidget {
public:
    explicit ChartView(QWidget* parent = nullptr);
    ~ChartView() override;

    /// Cheap: the work is done when it is next painted, and not at all if nothing has changed.
    void setSpec(ChartSpec spec);
    const ChartSpec& spec() const;
    void setColors(const Palette& palette);
    /// 1 is text of 12 pixels; about 1.8 suits a projector.
    void setFontScale(double scale);
    void setTitleVisible(bool visible);   ///< On at first.
    void setCaptionVisible(bool visible); ///< Off at first.
    /// For a chart whose title stands elsewhere. Off at first.
    void setFindingVisible(bool visible);

    /// The tip shown at a position; empty where there is none.
    QString tipAt(const QPointF& position) const;
    /// As SVG when the name ends in .svg, else as PNG. On failure an earlier file stays whole.
    bool saveTo(const QString& path) const;

    /// On a click or Enter: the series and its point, the bar and its segment, or the row and its column.
    std::function<void(size_t row, size_t item)> onActivated;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace ridgepoint
