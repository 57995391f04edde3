#include "ui/explain/step_view.h"

#include "present/text/phrases.h"
#include "ui/widgets/plain_text.h"

#include <QGridLayout>
#include <QPushButton>
#include <QVBoxLayout>

namespace ridgepoint {

namespace {

enum IngredientColumn { NameColumn, ValueColumn, LinkColumn, IngredientColumns };

/// Addresses are long words, which a label cannot wrap unless it is shown where.
QString withBreaksAfterSlashes(const std::string& text)
{
    return toQString(text).replace('/', QString('/') + QChar(0x200B));
}

} // namespace

StepView::StepView(std::function<void(const Ingredient&)> follow, QWidget* parent)
    : QScrollArea(parent), m_follow(std::move(follow))
{
    setAccessibleName("Step");
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setAutoFillBackground(false);
}

void StepView::showStep(const ExplainedStep& step)
{
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(4, 0, 8, 0);
    column->addWidget(paragraph(toQString(step.name), TextStyle::Heading));
    PlainLabel* result = paragraph(toQString(step.text), TextStyle::Title);
    result->setObjectName("stepResult");
    column->addWidget(result);
    column->addWidget(paragraph("= " + toQString(step.formula)));
    if (!step.note.empty())
        column->addWidget(paragraph(toQString(step.note), TextStyle::Muted));
    column->addSpacing(6);

    auto* grid = new QGridLayout;
    column->addLayout(grid);
    grid->setHorizontalSpacing(16);
    grid->setVerticalSpacing(2);
    grid->setColumnStretch(NameColumn, 1);
    for (const Ingredient& ingredient : step.ingredients)
        addIngredient(*grid, ingredient);
    column->addStretch();
    replaceContent(content);
}

void StepView::showMessage(const QString& message)
{
    PlainLabel* label = paragraph(message, TextStyle::Muted);
    label->setAlignment(Qt::AlignCenter);
    replaceContent(label);
}

void StepView::addIngredient(QGridLayout& grid, const Ingredient& ingredient)
{
    const int row = grid.rowCount();
    auto* rule = new QFrame;
    rule->setFrameShape(QFrame::HLine);
    rule->setForegroundRole(QPalette::Mid);
    rule->setFixedHeight(9);
    grid.addWidget(rule, row, 0, 1, IngredientColumns);

    const QString name = toQString(capitalized(ingredient.figure.name));
    auto* label = new PlainLabel(name);
    label->setWordWrap(true);
    grid.addWidget(label, row + 1, NameColumn);
    grid.addWidget(new PlainLabel(toQString(ingredient.text), TextStyle::Strong), row + 1, ValueColumn, Qt::AlignRight);
    const bool isStep = std::holds_alternative<Ingredient::Step>(ingredient.target);
    if (!std::holds_alternative<std::monostate>(ingredient.target)) {
        QPushButton* link = makeButton(isStep ? "Explain" : "Edit", ButtonStyle::Link);
        link->setAutoDefault(false);
        link->setAccessibleName(link->text() + " " + toQString(ingredient.figure.name));
        connect(link, &QPushButton::clicked, this, [this, ingredient] { m_follow(ingredient); });
        grid.addWidget(link, row + 1, LinkColumn, Qt::AlignRight);
    }
    const std::string whence = !ingredient.formula.empty()
                                   ? "= " + ingredient.formula
                                   : ingredient.origin + (ingredient.source.empty() ? "" : " · " + ingredient.source);
    grid.addWidget(paragraph(withBreaksAfterSlashes(whence), TextStyle::Small), row + 2, 0, 1, IngredientColumns);
}

void StepView::replaceContent(QWidget* content)
{
    // One of its links may be in the middle of its click.
    if (QWidget* old = takeWidget())
        old->deleteLater();
    setWidget(content);
    content->setAutoFillBackground(false);
}

} // namespace ridgepoint
