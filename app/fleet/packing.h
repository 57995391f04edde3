#pragma once

#include "core/named.h"
#include "fleet/mig.h"

#include <limits>

// Small jobs packed onto as few cards as will hold them.
namespace ridgepoint {

enum class Sharing { Mig, TimeSlices };
template <>
inline constexpr auto enumNames<Sharing> = std::to_array<EnumName>({{"mig", "MIG slices"},
                                                                    {"time-slices", "Time slices"}});

inline constexpr size_t mostTimeSlices = 48;

/// One job that may share a card.
struct Tenant {
    std::string name;
    Bytes memory;
    double compute = 0; ///< The share of a whole card that it needs at its peak, headroom included.
    double busy = 0;    ///< The share of the time that it has work on a card of its own.
    double mostSlowdown = std::numeric_limits<double>::infinity(); ///< Before it misses its latency target.
};

struct Seat {
    size_t tenant = 0;
    size_t profile = 0; ///< On MIG: an index into Packing::profiles, and the first memory slice.
    int start = 0;
    double slowdown = 1; ///< How much longer an answer may take than on a card of its own.
};

using SharedCard = std::vector<Seat>;

struct Packing {
    const Accelerator* accelerator = nullptr;
    Sharing sharing = Sharing::Mig;
    std::vector<Tenant> tenants;
    std::vector<MigProfile> profiles; ///< Empty for time slices.
    std::vector<SharedCard> cards;    ///< Each has two tenants or more.
    std::vector<size_t> alone;        ///< The tenants that keep a card to themselves.

    size_t cardsNeeded() const { return cards.size() + alone.size(); }
};

/// Largest first, each into the first card with room. Asked for MIG, a card without it leaves every tenant alone.
Packing pack(const Accelerator& accelerator, Sharing sharing, std::vector<Tenant> tenants);

/// Of any tenant on a shared card; 1 when none is shared.
double worstSlowdown(const Packing& packing);

} // namespace ridgepoint
