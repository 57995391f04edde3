#pragma once

#include "ranking/offer_terms.h"

// What we will do, and what it is paid for with. A single offer is one allocation, a mix two, and a hosted API one on
// a metered resource. A shared GPU, or today's bill, is a resource that several deployments name.
namespace ridgepoint {

struct Packing;

/// Something paid for.
struct Resource {
    OfferTerms terms;
    Duration start;
    Ranged<Usage> usage;
    std::string sharedAs; ///< The id of the option by which several workloads name it; empty when it has one user.
    double share = 1;     ///< Below 1 only in the row of one of its users.
    std::shared_ptr<const Packing> packing; ///< Who sits where on a shared GPU.

    int instances() const { return peakOf(usage.expected); }
    int devices() const { return instances() * terms.offer->devices; }
};

enum class Role { Whole, Base, Overflow };
template <>
inline constexpr auto enumNames<Role> =
    std::to_array<EnumName>({{"whole", "all of it"}, {"base", "the base"}, {"overflow", "the overflow"}});

struct Allocation {
    size_t resource = 0;
    Role role = Role::Whole;
};

/// Where one workload runs.
struct Deployment {
    size_t workload = 0;
    std::string option; ///< Its row in the workload's ranking.
    std::shared_ptr<const Route> route;
    DataNeeds data;
    Duration start;
    Ranged<Duration> duration;
    std::vector<Allocation> allocations; ///< The first holds the data.
};

struct Plan {
    std::vector<Resource> resources;
    std::vector<Deployment> deployments;

    const Resource& resourceOf(const Deployment& deployment, size_t allocation = 0) const
    {
        return resources[deployment.allocations[allocation].resource];
    }
    /// At peak, of all its resources.
    int devices(RangeEnd end) const;
    /// When the first of its work starts, and when the last ends.
    Duration start() const;
    Duration finish(RangeEnd end = RangeEnd::Expected) const;
};

/// The option's own plan, or one made from its offer.
Plan planOf(const WorkloadContext& task, const Option& option);
/// A deployment of the option on the first resource of a plan.
Deployment deploymentOf(const WorkloadContext& task, const Option& option);
/// Puts another workload's use on a resource.
void addUse(Resource& block, const Resource& use);
/// Adds another workload's plan. A shared resource is then paid for whole, and once.
void append(Plan& plan, const Plan& other);

inline bool isCpu(const Option& option)
{
    return option.offer->accelerator->isCpu();
}

/// What sizes are counted in: the vCPUs of a CPU where they are known, else one.
inline double sizeOfDevice(const Option& option)
{
    return isCpu(option) && option.offer->vcpus ? option.offer->vcpus.value_or(1) / option.offer->devices : 1;
}

/// The rent if no instance were ever given back.
inline Money rentAtPeak(const Option& option)
{
    return option.instancePrice * option.duration * option.instances;
}

/// Absent where the energy is unknown or none.
inline std::optional<double> workPerKilowattHour(const Option& option)
{
    const double used = option.energy.value_or(Energy{}) / units::kilowattHour;
    return used > 0 ? std::optional(option.work / used) : std::nullopt;
}

} // namespace ridgepoint
