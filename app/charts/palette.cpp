#include "charts/palette.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace ridgepoint {
namespace {

std::vector<QColor> colorsOf(std::initializer_list<QRgb> values)
{
    return {values.begin(), values.end()};
}

QColor blend(const QColor& from, const QColor& to, float share)
{
    const auto between = [share](float a, float b) { return a + (b - a) * share; };
    return QColor::fromRgbF(between(from.redF(), to.redF()), between(from.greenF(), to.greenF()),
                            between(from.blueF(), to.blueF()));
}

double luminance(const QColor& color)
{
    const auto linear = [](double v) { return v <= 0.04045 ? v / 12.92 : std::pow((v + 0.055) / 1.055, 2.4); };
    return 0.2126 * linear(color.redF()) + 0.7152 * linear(color.greenF()) + 0.0722 * linear(color.blueF());
}

} // namespace

QColor Palette::color(Color color) const
{
    const auto index = static_cast<size_t>(std::abs(color.index));
    switch (color.scale) {
    case Color::Scale::Series:
        return series[index % series.size()];
    case Color::Scale::PaleSeries:
        return blend(series[index % series.size()], surface, 0.72F);
    case Color::Scale::Part:
        return parts[index % parts.size()];
    case Color::Scale::Good:
        return good;
    case Color::Scale::Caution:
        return caution;
    case Color::Scale::Bad:
        return bad;
    case Color::Scale::Neutral:
        break;
    }
    return blend(muted, surface, 0.25F);
}

QColor Palette::color(Tone tone) const
{
    switch (tone) {
    case Tone::Muted:
        return muted;
    case Tone::Good:
        return good;
    case Tone::Caution:
        return caution;
    case Tone::Bad:
        return bad;
    case Tone::Plain:
    case Tone::Strong:
        break;
    }
    return text;
}

QColor Palette::textOn(const QColor& fill)
{
    return contrastRatio(fill, Qt::white) >= contrastRatio(fill, Qt::black) ? Qt::white : Qt::black;
}

// The series start with Okabe and Ito's set and go on with Paul Tol's. Neighbouring parts differ in lightness.
const Palette& lightPalette()
{
    static const Palette palette{.text = 0x1b2230,
                                 .muted = 0x5d6779,
                                 .background = 0xf4f5f8,
                                 .surface = 0xffffff,
                                 .track = 0xeef0f5,
                                 .border = 0xdde1e9,
                                 .accent = 0x2453d4,
                                 .onAccent = 0xffffff,
                                 .accentSoft = 0xeaf0fe,
                                 .good = 0x0a7350,
                                 .caution = 0x955400,
                                 .bad = 0xbb2a22,
                                 .series = colorsOf({0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x332288,
                                                     0x56b4e9, 0x882255, 0x999933, 0x4d5566, 0x44aa99, 0xaa4499}),
                                 .parts =
                                     colorsOf({0x27406e, 0x5580c2, 0xb4c9ec, 0xe39a2d, 0x1f7a68, 0xc5cad6, 0x8a3f73,
                                               0x8fd0bf, 0xb5501a, 0xf3d9a4, 0x565e70, 0xdba7c8, 0x6b7a1f, 0xcfd98a})};
    return palette;
}

const Palette& darkPalette()
{
    static const Palette palette{.text = 0xe8ebf2,
                                 .muted = 0xa0a9ba,
                                 .background = 0x12151c,
                                 .surface = 0x1c212b,
                                 .track = 0x29303d,
                                 .border = 0x353d4d,
                                 .accent = 0x7ea4ff,
                                 .onAccent = 0x0d1424,
                                 .accentSoft = 0x25324f,
                                 .good = 0x52cf9f,
                                 .caution = 0xf0b457,
                                 .bad = 0xff8a80,
                                 .series = colorsOf({0x3f9fe0, 0xf07f35, 0x14b07e, 0xf0a6cf, 0xf0c040, 0xb9a8ff,
                                                     0x9ad8f7, 0xd9608f, 0xbcbc55, 0xb4bccc, 0x77d4c4, 0xcf70c0}),
                                 .parts =
                                     colorsOf({0x4668a8, 0x7aa0dd, 0xc0d2f2, 0xe9a23b, 0x2b917d, 0xaab1c0, 0xa8548e,
                                               0x8fd0bf, 0xcc6429, 0xf3d9a4, 0x5c667a, 0xdba7c8, 0x84942e, 0xcfd98a}),
                                 .dark = true};
    return palette;
}

const Palette& printPalette()
{
    static const Palette palette = [] {
        Palette paper = lightPalette();
        paper.text = 0x151b26;
        paper.muted = 0x555e6e;
        paper.accent = 0x16356e;
        paper.accentSoft = 0xeef2f9;
        paper.border = 0xcfd4de;
        paper.print = true;
        return paper;
    }();
    return palette;
}

double contrastRatio(const QColor& a, const QColor& b)
{
    const double first = luminance(a) + 0.05;
    const double second = luminance(b) + 0.05;
    return std::max(first, second) / std::min(first, second);
}

QFont textFont(double pixelSize, QFont::Weight weight)
{
    static const QFont base = [] {
        QFont font(QStringList{"Lato", "Noto Sans", "DejaVu Sans"});
        font.setStyleHint(QFont::SansSerif);
        // Unhinted widths are the same on screen and on paper.
        font.setHintingPreference(QFont::PreferVerticalHinting);
        return font;
    }();
    QFont font = base;
    font.setPixelSize(std::max(1, qRound(pixelSize)));
    font.setWeight(weight);
    return font;
}

} // namespace ridgepoint
