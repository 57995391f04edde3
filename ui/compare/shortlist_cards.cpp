#include "ui/compare/shortlist_cards.h"

#include "present/ranking/shortlist.h"
#include "ui/document.h"
#include "ui/theme.h"
#include "ui/widgets/line_text.h"
#include "ui/widgets/live_view.h"
#include "ui/widgets/painting.h"
#include "ui/widgets/plain_text.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QPainter>

namespace ridgepoint {

class ShortlistCards::OptionCard : public QAbstractButton {
public:
    explicit OptionCard(Document& document) : m_document(document)
    {
        setObjectName("shortlisted");
        setFixedHeight(64);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        setFocusPolicy(Qt::StrongFocus);
        setAttribute(Qt::WA_Hover);
        setCursor(Qt::PointingHandCursor);
        connect(this, &QAbstractButton::clicked, this, [this] { m_document.selectOffer(m_words.id); });
    }

    void describe(ShortlistCard words, bool selected)
    {
        if (words == m_words && selected == m_selected)
            return;
        m_words = std::move(words);
        m_selected = selected;
        setAccessibleName(toQString(m_words.reason + ": " + m_words.name + ", " + m_words.total));
        setAccessibleDescription(toQString(m_words.tip));
        setToolTip(plainTip(toQString(m_words.tip)));
        update();
    }

private:
    QRect pinBox() const { return {width() - 23, 7, 15, 15}; }

    void mousePressEvent(QMouseEvent* event) override
    {
        if (event->button() == Qt::LeftButton && pinBox().adjusted(-4, -4, 4, 4).contains(event->pos()))
            return togglePinOf(m_document, m_words.id);
        QAbstractButton::mousePressEvent(event);
    }

    /// As in the ranking, Space pins.
    void keyPressEvent(QKeyEvent* event) override
    {
        if (event->key() == Qt::Key_Space)
            togglePinOf(m_document, m_words.id);
        else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
            click();
        else
            QAbstractButton::keyPressEvent(event);
    }

    void paintEvent(QPaintEvent* /*event*/) override
    {
        const Palette& colors = themeColors();
        const QColor own = colors.color(m_words.color);
        const bool focused = hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange);
        QPainter painter(this);
        paintRounded(painter, rect(), 8, colors.surface,
                     focused      ? colors.accent
                     : m_selected ? own
                                  : colors.border,
                     focused || m_selected ? 1.6 : 1);
        paintRounded(painter, QRectF(11, 10, 9, 9), 4.5, own);
        const bool showsBox = m_words.pinned || underMouse() || focused;
        if (showsBox)
            paintTickBox(painter, pinBox(), m_words.pinned);

        // Each piece takes its width from one end of the line's room.
        const auto write = [&](QRect& room, Qt::Alignment side, const std::string& words, const QFont& font,
                               Tone tone) {
            const QString text = toQString(words);
            painter.setFont(font);
            painter.setPen(colors.color(tone));
            paintLine(painter, room, static_cast<int>(side), text);
            const int used = text.isEmpty() ? 0 : widthOfLine(text, font) + 6;
            room.adjust(side == Qt::AlignLeft ? used : 0, 0, side == Qt::AlignLeft ? 0 : -used, 0);
        };
        QRect top(25, 6, width() - 25 - (showsBox ? 29 : 10), 17);
        write(top, Qt::AlignRight, m_words.difference, textFont(12, QFont::Bold), Tone::Muted);
        write(top, Qt::AlignLeft, m_words.reason, textFont(12, QFont::Bold), Tone::Muted);
        QRect middle(11, 23, width() - 21, 19);
        const QFont large = textFont(14, QFont::Bold);
        write(middle, Qt::AlignRight, m_words.total, large, Tone::Plain);
        write(middle, Qt::AlignLeft, m_words.name,
              widthOfLine(toQString(m_words.name), large) <= middle.width() ? large : textFont(12, QFont::Bold),
              Tone::Plain);

        QRect bottom(11, 42, width() - 21, 17);
        const QFont small = textFont(12);
        const auto fits = [&](const std::string& words) {
            return widthOfLine(toQString(words), small) <= bottom.width();
        };
        if (m_words.caution.empty())
            return write(bottom, Qt::AlignLeft, m_words.terms, fits(m_words.terms) ? small : textFont(11), Tone::Muted);
        for (const std::string& lead : {m_words.terms, m_words.provider}) {
            if (!lead.empty() && fits(lead + " ·  " + m_words.caution)) {
                write(bottom, Qt::AlignLeft, lead + " ·", small, Tone::Muted);
                bottom.setLeft(bottom.left() - 3);
                break;
            }
        }
        write(bottom, Qt::AlignLeft, m_words.caution, small, Tone::Caution);
    }

    Document& m_document;
    ShortlistCard m_words;
    bool m_selected = false;
};

ShortlistCards::ShortlistCards(Document& document) : m_document(document)
{
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(8);
    while (m_cards.size() < longestShortlist) {
        m_cards.push_back(new OptionCard(document));
        row->addWidget(m_cards.back(), 1);
    }
    (new LiveView(this, [this] { refresh(); }))
        ->follow(&document, &Document::resultsChanged)
        ->follow(&document, &Document::optionSelected);
}

void ShortlistCards::refresh()
{
    const Results& results = m_document.results();
    const std::vector<Shortlisted> shortlist = shortlistOf(*results.comparison, results.workload);
    for (size_t i = 0; i < m_cards.size(); ++i) {
        if (i < shortlist.size()) {
            m_cards[i]->describe(shortlistCard(*results.comparison, results.workload, shortlist[i]),
                                 shortlist[i].option == results.selected);
        }
        m_cards[i]->setVisible(i < shortlist.size());
    }
}

void togglePinOf(Document& document, const std::string& optionId)
{
    const size_t workload = document.results().workload;
    if (workload >= document.scenario().workloads.size())
        return;
    const Pin pin{.workload = static_cast<int>(workload), .offer = optionId};
    document.edit(isPinned(document.scenario(), pin) ? QObject::tr("Unpin an option") : QObject::tr("Pin an option"),
                  [&](Scenario& scenario) { togglePin(scenario, pin); });
}

} // namespace ridgepoint
