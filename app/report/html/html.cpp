#include "report/html/html.h"

#include "charts/chart_export.h"
#include "core/text.h"
#include "present/text/paste.h"
#include "report/sections.h"

#include <QBuffer>
#include <QRegularExpression>

#include <array>

namespace ridgepoint {
namespace {

constexpr const char* pageStyle = R"(
*{box-sizing:border-box}
body{margin:0 auto;padding:32px 24px;max-width:900px;background:#fff;color:var(--text);overflow-wrap:break-word;
font:15px/1.45 Lato,"Segoe UI",Calibri,Helvetica,Arial,sans-serif}
header{display:flex;gap:16px;align-items:end;justify-content:space-between;padding-bottom:8px;
border-bottom:2px solid var(--accent)}
header div{min-width:0}header img{max-width:200px;max-height:52px}
h1,h2,h3,a{color:var(--accent)}h1{margin:18px 0 2px;font-size:32px;line-height:1.2}
h2{margin:36px 0 10px;font-size:22px;border-bottom:1px solid}h2 span{margin-right:.6em}
h3{margin:20px 0 6px;font-size:17px}h4{margin:18px 0 4px;font-size:15px}h2,h3,h4{break-after:avoid}
p,ul{margin:6px 0}p{white-space:pre-line}ul{padding-left:20px}li{margin:3px 0}
.part{margin-top:52px;font-size:28px;font-weight:700;color:var(--accent);break-before:page}
.headline{font-size:24px;font-weight:700}.lead,.strong,.good{font-weight:700}
.note,small,footer,.label{color:var(--muted);font-size:12.5px}.label{font-weight:700}
.muted{color:var(--muted)}.good{color:var(--good)}.caution{color:var(--caution)}.bad{color:var(--bad)}
.panel{margin:16px 0 8px;padding:14px 18px;background:var(--soft)}.what{font-size:20px;font-weight:700}
.figures{display:flex;flex-wrap:wrap;gap:10px 20px;margin-top:10px;padding-top:10px;border-top:1px solid var(--border)}
.figures div{flex:1 1 130px}.figures b{display:block;font-size:27px;line-height:1.25;color:var(--accent)}
nav{margin-top:28px;columns:3 200px;font-size:13.5px}nav a{display:block;padding:2px 0;text-decoration:none}
.rows{margin:10px 0;overflow-x:auto}h4+.rows{margin-top:0}
table{width:100%;border-collapse:collapse;font-size:13.5px}tr{break-inside:avoid}
th,td{max-width:420px;padding:4px 8px;text-align:left;vertical-align:top;border-bottom:1px solid var(--border)}
th{vertical-align:bottom;color:var(--muted);font-size:12.5px;border-bottom-color:var(--text)}
th.option{color:var(--text);font-size:14.5px;border-bottom-width:3px}
.number{text-align:right}td.number{white-space:nowrap}td small{display:block;font-size:11px;overflow-wrap:anywhere}
.shaded{background:var(--soft)}.facts,.options{table-layout:fixed;min-width:560px}.facts td:nth-child(odd){width:23%}
figure{margin:0;overflow-x:auto;break-inside:avoid}svg{display:block;width:100%;min-width:600px;height:auto}
footer{margin-top:40px;padding-top:8px;border-top:1px solid var(--border)}
)";

std::string element(const std::string& name, const std::string& text, const std::string& kind = {})
{
    return text.empty() ? ""
                        : "<" + name + (kind.empty() ? "" : " class=\"" + kind + "\"") + ">" + htmlEscaped(text) +
                              "</" + name + ">\n";
}

std::string colorVariables()
{
    const Palette& palette = printPalette();
    std::string text;
    for (const auto& [name, color] : {std::pair{"text", palette.text},
                                      {"muted", palette.muted},
                                      {"accent", palette.accent},
                                      {"soft", palette.accentSoft},
                                      {"border", palette.border},
                                      {"good", palette.good},
                                      {"caution", palette.caution},
                                      {"bad", palette.bad}})
        text += std::string("--") + name + ":" + color.name().toStdString() + ";";
    return ":root{" + text + "}";
}

class HtmlComposer : public Composer {
public:
    void masthead(const Masthead& masthead) override
    {
        m_html += "<header><div>" + element("div", masthead.organization, "strong") +
                  element("div", masthead.kind, "label") + "</div>";
        if (!masthead.logo.isNull()) {
            QBuffer png;
            masthead.logo.save(&png, "PNG");
            m_html += "<img alt=\"Logo\" src=\"data:image/png;base64," + png.data().toBase64().toStdString() + "\">";
        }
        m_html += "</header>\n" + element("h1", masthead.title) + element("div", masthead.byline, "muted") +
                  element("p", masthead.purpose);
    }

    void panel(const RequestPanel& panel) override
    {
        m_html += "<div class=\"panel\">" + element("div", panel.label, "label") + element("div", panel.what, "what") +
                  element("div", panel.detail);
        std::string figures;
        for (const KeyFigure& figure : panel.figures)
            figures += "<div>" + element("small", figure.label) + element("b", figure.value) +
                       element("small", figure.detail) + "</div>";
        m_html += (figures.empty() ? "" : "<div class=\"figures\">" + figures + "</div>") + "</div>\n";
    }

    const std::string& html() const { return m_html; }
    /// Links to the sections.
    std::string contents() const { return m_links.size() < 2 ? "" : "<nav>" + join(m_links, "\n") + "</nav>\n"; }

private:
    void addAppendixTitle() override { m_html += element("div", "Appendix", "part"); }

    void addSection(const std::string& number, const std::string& title) override
    {
        m_html += "<h2 id=\"section-" + number + "\"><span>" + number + "</span> " + htmlEscaped(title) + "</h2>\n";
        m_links.push_back("<a href=\"#section-" + number + "\">" + number + ". " + htmlEscaped(title) + "</a>");
    }

    void addHeading(const std::string& title) override { m_html += element("h3", title); }
    void addCaption(const std::string& title) override { m_html += element("h4", title); }

    void addText(const std::string& text, Voice voice) override
    {
        constexpr std::array kinds{"headline", "lead", "", "note"};
        m_html += element("p", text, kinds.at(static_cast<size_t>(voice)));
    }

    void addBullets(const std::vector<std::string>& sentences) override
    {
        m_html += "<ul>\n";
        for (const std::string& sentence : sentences)
            m_html += element("li", sentence);
        m_html += "</ul>\n";
    }

    void addTable(const Table& table, const TableStyle& style) override
    {
        m_html += style.optionColors.empty() ? "<div class=\"rows\"><table>"
                                             : "<div class=\"rows\"><table class=\"options\">";
        const bool headed = hasColumnTitles(table);
        if (headed)
            addHeader(table, style);
        addBody(table, style, headed);
    }

    void addFacts(const Table& table) override
    {
        m_html += "<div class=\"rows\"><table class=\"facts\">";
        addBody(table, {}, false);
    }

    void addHeader(const Table& table, const TableStyle& style)
    {
        m_html += "<thead><tr>";
        for (size_t column = 0; column < table.columns.size(); ++column) {
            if (column > 0 && column <= style.optionColors.size())
                m_html += "<th class=\"option\" style=\"border-color:" +
                          printPalette().color(style.optionColors[column - 1]).name().toStdString() + "\">";
            else
                m_html += table.columns[column].numeric ? "<th class=\"number\">" : "<th>";
            m_html += htmlEscaped(table.columns[column].title) + "</th>";
        }
        m_html += "</tr></thead>\n";
    }

    void addBody(const Table& table, const TableStyle& style, bool headed)
    {
        constexpr std::array tones{"", "muted", "strong", "good", "caution", "bad"};
        for (std::vector<Cell> row : table.rows) {
            row.resize(table.columns.size());
            m_html += headed && row.front().tone == Tone::Strong ? "<tr class=\"shaded\">" : "<tr>";
            for (size_t column = 0; column < row.size(); ++column) {
                const Cell& cell = row[column];
                const std::string kind(trimmed(std::string(table.columns[column].numeric ? "number " : "") +
                                               tones.at(static_cast<size_t>(cell.tone))));
                m_html += (kind.empty() ? "<td>" : "<td class=\"" + kind + "\">") + htmlEscaped(cell.text) +
                          (style.printsTips ? element("small", cell.tip) : "") + "</td>";
            }
            m_html += "</tr>\n";
        }
        m_html += "</table></div>\n";
    }

    void addChart(const ChartSpec& spec, double /*mostHeight*/) override
    {
        constexpr int width = 852;
        const ChartStyle style{.palette = printPalette(), .fontScale = 1.1, .title = false, .caption = true};
        QString svg = QString::fromUtf8(chartAsSvg(spec, style, width));
        // HTML needs no namespaces, and the reader may not have the font. Text holds no bare quotation mark.
        static const QRegularExpression outsideHtml(R"(^<\?xml.*?\?>| xmlns(:\w+)?="[^"]*"|font-family="[^"]*")");
        m_html += "<figure role=\"img\" aria-label=\"" + htmlEscaped(chartInWords(spec).toStdString()) + "\">" +
                  withoutControls(svg.remove(outsideHtml).simplified().toStdString()) + "</figure>\n";
    }

    std::string m_html;
    std::vector<std::string> m_links;
};

} // namespace

std::string reportHtml(const ReportSubject& subject)
{
    ReportInput input(subject);
    HtmlComposer summary, sections;
    writeSummary(summary, input);
    summary.chart(summaryChart(input));
    input.firstPage = summary.said();
    writeSections(sections, input);
    return "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
           "<meta http-equiv=\"Content-Security-Policy\" "
           "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"
           "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n" +
           element("title", reportTitle(input.comparison.scenario)) + "<style>" + colorVariables() + pageStyle +
           "</style>\n</head>\n<body>\n" + summary.html() + sections.contents() + sections.html() +
           element("footer", input.footer()) + "</body>\n</html>\n";
}

} // namespace ridgepoint
