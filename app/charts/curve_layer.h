#pragma once

#include <QPen>
#include <QPolygonF>

#include <memory>
#include <vector>

class QPainter;

namespace ridgepoint {

/// Points are shares of the axes: (0, 0) is the plot's lower left corner and (1, 1) its upper right.
struct DrawnCurve {
    QPolygonF points;
    QPen pen;
};

struct CurveBand {
    QPolygonF low, high;
    QColor color;
};

/// Draws curves and their ranges with Qt Charts; nothing else in the project uses that library. Kept from one
/// painting to the next, it reuses its series, which takes half the time.
class CurveLayer {
public:
    CurveLayer();
    ~CurveLayer();

    void paint(QPainter& painter, const QRectF& plot, const std::vector<DrawnCurve>& curves,
               const std::vector<CurveBand>& bands);

private:
    struct Scene;
    std::unique_ptr<Scene> m_scene;
};

} // namespace ridgepoint
