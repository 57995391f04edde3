#pragma once

#include "present/text/chart_spec.h"
#include "present/text/table.h"

#include <QImage>

namespace ridgepoint {

struct Masthead {
    std::string kind, organization, title, byline, purpose;
    QImage logo; ///< Null when there is none.
};

struct KeyFigure {
    std::string label, value, detail;
};

struct RequestPanel {
    std::string label, what, detail;
    std::vector<KeyFigure> figures;
};

struct TableStyle {
    bool printsTips = false; ///< In small type, under their cells' text.
    /// Of the columns after the first, where each stands for an option.
    std::vector<Color> optionColors;
};

/// What a report's sections write to, for paper or for a browser. Empty content adds nothing, and a heading that
/// nothing follows is left out, so a section need not check what it has.
class Composer {
public:
    virtual ~Composer() = default;

    /// Those of the main part are numbered, and those of the appendix lettered.
    void section(const std::string& title, bool inAppendix = false);
    void heading(const std::string& title);
    /// The charts under it repeat it in their titles, since one may start a page.
    void workloadHeading(const std::string& title);
    void headline(const std::string& text) { say(text, Voice::Headline); }
    void lead(const std::string& text) { say(text, Voice::Lead); }
    void paragraph(const std::string& text) { say(text, Voice::Body); }
    void note(const std::string& text) { say(text, Voice::Note); }
    void bullets(std::vector<std::string> sentences);
    void table(const Table& table, const TableStyle& style = {});
    /// Tables of names and values, set two abreast. Where there are several, each goes under its own title.
    void facts(const std::string& title, const std::vector<Table>& groups);
    /// Its finding, where it has one, is its title. A chart that would be taller is squeezed.
    void chart(const ChartSpec& spec, double mostHeight = 700);
    virtual void masthead(const Masthead& masthead) = 0;
    virtual void panel(const RequestPanel& panel) = 0;

    /// The sentences and the charts' own titles so far.
    const std::string& said() const { return m_said; }

protected:
    enum class Voice { Headline, Lead, Body, Note };

    Composer() = default;
    Composer(const Composer&) = default;
    Composer& operator=(const Composer&) = default;

    virtual void addAppendixTitle() = 0;
    virtual void addSection(const std::string& number, const std::string& title) = 0;
    virtual void addHeading(const std::string& title) = 0;
    /// Of the table or chart that follows.
    virtual void addCaption(const std::string& title) = 0;
    virtual void addText(const std::string& text, Voice voice) = 0;
    virtual void addBullets(const std::vector<std::string>& sentences) = 0;
    virtual void addTable(const Table& table, const TableStyle& style) = 0;
    /// Four columns: name, value, name, value.
    virtual void addFacts(const Table& table) = 0;
    virtual void addChart(const ChartSpec& spec, double mostHeight) = 0;

private:
    void say(const std::string& text, Voice voice);
    /// Sets the headings that were waiting for content.
    void open(const std::string& caption = {});

    int m_sections = 0;
    int m_appendixSections = 0;
    bool m_inAppendix = false;
    std::string m_pendingSection;
    std::string m_pendingHeading;
    std::string m_workload;
    std::string m_said;
};

} // namespace ridgepoint
