#include "analysis/confidence.h"
#include "support/checks.h"
#include "support/suite.h"

#include <deque>

using namespace ridgepoint;

namespace {

/// Two rows whose costs have a logarithmic standard deviation of 0.2.
class TwoRows {
public:
    TwoRows(const Accelerator& rivalChip, double pickUsd, double rivalUsd)
    {
        add({.id = "a", .platform = "p", .architecture = "x"}, pickUsd * units::usd);
        add(rivalChip, rivalUsd * units::usd);
        result.requested = 0;
        result.runnerUp = 1;
    }

    Regret regret(Aim aim = Aim::LowestCost) const { return regretOf(result, result.options[0], aim); }

    WorkloadComparison result;

private:
    void add(const Accelerator& chip, Money cost)
    {
        const double end = std::exp(0.2 * 1.2815516);
        const Offer& offer = m_offers.emplace_back(Offer{.accelerator = &m_chips.emplace_back(chip)});
        result.options.push_back(
            {.offer = &offer, .cost = {.total = cost, .low = cost / end, .high = cost * end, .presentValue = cost}});
    }

    std::deque<Accelerator> m_chips;
    std::deque<Offer> m_offers;
};

const Accelerator unrelatedChip{.id = "b", .platform = "q", .architecture = "y"};

} // namespace

class ConfidenceTest : public QObject {
    Q_OBJECT
private slots:
    void relatedChipsErrTogether()
    {
        // Φ(−ln 1.1 ÷ (0.2 × √(2 × (1 − shared)))), with 0.4, 0.65, 0.85 and all of the variance shared.
        const auto chanceAgainst = [](const Accelerator& chip) { return TwoRows(chip, 100, 110).regret().chance; };
        VERIFY_WITHIN(chanceAgainst(unrelatedChip), 0.3318, 0.001);
        VERIFY_WITHIN(chanceAgainst({.id = "b", .platform = "p", .architecture = "y"}), 0.2845, 0.001);
        VERIFY_WITHIN(chanceAgainst({.id = "b", .platform = "p", .architecture = "x"}), 0.1921, 0.001);
        VERIFY_WITHIN(chanceAgainst({.id = "a", .platform = "p", .architecture = "x"}), 0, 1e-9);
    }

    void atATieBeingWrongCostsTheMeanOfHalfTheError()
    {
        // s = 0.2 × √1.2, and 1 − 2 × exp(s² ÷ 2) × Φ(−s) = 0.15334.
        const TwoRows tie(unrelatedChip, 1e6, 1e6);
        VERIFY_WITHIN(tie.regret().chance, 0.5, 1e-9);
        VERIFY_WITHIN(tie.regret().ifWrong / units::usd, 153'340, 100);
    }

    void aCallIsCloseOnlyWhenOpenAndWorthMoney()
    {
        // A chance of 40% is 0.2533 deviations, or a lead of 5.7%.
        QVERIFY(TwoRows(unrelatedChip, 1e6, 1.05e6).regret().close);
        QVERIFY(!TwoRows(unrelatedChip, 1e6, 1.07e6).regret().close);
        QVERIFY(!TwoRows(unrelatedChip, 1e6, 0.8e6).regret().close);
        QVERIFY(!TwoRows(unrelatedChip, 1000, 1000).regret().close);
        TwoRows tie(unrelatedChip, 1e6, 1e6);
        QVERIFY(!tie.regret(Aim::EarliestFinish).close);
        tie.result.options[1].concern = 8;
        QVERIFY(!tie.regret().close);
    }

    void aCostPaidWithCreditHasNoRatio()
    {
        const Regret regret = TwoRows(unrelatedChip, 0, 100).regret();
        QVERIFY(regret.chance == 0 && regret.ifWrong == Money{} && !regret.close);
    }
};

RIDGEPOINT_TEST(ConfidenceTest)
#include "confidence_test.moc"
