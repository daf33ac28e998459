#include "core/client/view/scene/Tinting.h"

#include "core/client/view/scene/Chips.h"
#include "core/client/view/scene/Placement.h"
#include "core/client/view/scene/TextColumns.h"
#include "core/common/sharding/Recorded.h"
#include "core/common/support/Strings.h"

#include <llvm/ADT/StringExtras.h>

#include <map>

namespace passwalk {
namespace {

constexpr size_t kColors = std::tuple_size_v<decltype(Theme::axes)>;
static_assert(kAlike == 1U << kColors, "each colour needs a bit below kAlike");
constexpr uint32_t kMostReplicasNamed = 64;
constexpr size_t kLongestLabel = 32;

Tints tintAt(size_t position) { return 1U << (position % kColors); }

/// What an op is coloured by. These sort as a legend lists them.
struct Label {
  std::string name;
  size_t number = 0;
  bool isAlike = false;

  friend bool operator<(const Label& a, const Label& b) {
    return std::tie(a.isAlike, a.number, a.name) < std::tie(b.isAlike, b.number, b.name);
  }
};

/// A device prefers the colour of its ordinal, so that it keeps it while others come and go. Hosts
/// count from the other end.
Label labelOfDevice(std::string device) {
  const llvm::StringRef name = shortDeviceName(device);
  size_t ordinal = 0;
  llvm::to_integer(name.substr(name.find_last_of(": ") + 1), ordinal, 10);
  const bool isHost = name.contains_insensitive("cpu");
  return {std::move(device), isHost ? kColors - 1 - ordinal % kColors : ordinal};
}

void addAxesOf(const Value& value, std::vector<Label>& labels) {
  const sharding::Sharding* sharding = sharding::shardingOf(value);
  if (!sharding || sharding->mesh->axes.empty())
    return;
  for (const sharding::Dimension& dimension : sharding->dimensions)
    for (const sharding::Axis& axis : dimension.axes)
      labels.push_back({sharding->mesh->axes[axis.index].name.str()});
  if (sharding->isReplicated())
    labels.push_back({.name = "replicated", .isAlike = true});
}

std::vector<Label> ownLabels(const Snapshot& snapshot, OpId id, Colouring colouring) {
  const Op& op = snapshot.op(id);
  std::vector<Label> labels;
  if (colouring == Colouring::Device)
    for (const Text device : devicesNamedBy(snapshot, id))
      labels.push_back(labelOfDevice(device.str()));
  if (colouring == Colouring::Replica)
    for (const uint32_t replica : replicasNamedBy(op, kMostReplicasNamed))
      labels.push_back(replica == kEveryReplica ? Label{.name = "every replica", .isAlike = true}
                                                : Label{cat("replica ", replica), replica});
  if (colouring == Colouring::Sharding)
    for (const Value& result : op.results())
      addAxesOf(result, labels);
  return labels;
}

class TintBuilder {
public:
  TintBuilder(const Scene& scene, Colouring colouring) : scene_(scene), colouring_(colouring) {}

  Tinting run() {
    for (const Side side : kBothSides)
      gather(side);
    Tinting tinting{.colouring = colouring_, .legend = chooseColors()};
    for (const Side side : kBothSides) {
      tinting.ofNode[side].resize(scene_.nodes.size());
      for (const auto& [node, tint] : uses_[side])
        tinting.ofNode[side][node] |= *tint;
    }
    return tinting;
  }

private:
  using TintRefs = std::vector<const Tints*>;

  TintRefs enter(const std::vector<Label>& labels) {
    TintRefs refs;
    for (const Label& label : labels)
      refs.push_back(&tints_[label]);
    return refs;
  }

  void gather(Side side) {
    const Snapshot& snapshot = scene_.subject.snapshots[side];
    absl::flat_hash_map<OpId, TintRefs> ofHolder;
    const auto refsOf = [&](OpId id, const auto& self) -> TintRefs {
      if (const auto known = ofHolder.find(id); known != ofHolder.end())
        return known->second;
      TintRefs refs = enter(ownLabels(snapshot, id, colouring_));
      if (refs.empty() && id != kRootOp && colouring_ != Colouring::Sharding)
        refs = self(snapshot.parent(id), self);
      if (!snapshot.op(id).blocks.empty())
        ofHolder[id] = refs;
      return refs;
    };
    const auto use = [&](uint32_t node, const TintRefs& refs) {
      for (const Tints* tint : refs)
        uses_[side].emplace_back(node, tint);
    };
    for (const auto& [op, node] : scene_.nodeOfOp[side])
      use(node, refsOf(op, refsOf));
    for (const SceneNode& node : scene_.nodes)
      if (colouring_ == Colouring::Sharding && node.kind == SceneNode::Kind::Argument &&
          node.shown[side]) {
        std::vector<Label> labels;
        addAxesOf(snapshot.value({node.op, node.index}), labels);
        use(scene_.indexOfNode(&node), enter(labels));
      }
  }

  std::vector<Tinting::Swatch> chooseColors() {
    absl::flat_hash_map<std::string_view, int> nameCounts;
    for (const auto& [label, tint] : tints_)
      ++nameCounts[shortDeviceName(label.name)];
    const AxisColors axes(scene_.meshes, Theme::dark());
    std::vector<Tinting::Swatch> legend;
    Tints taken = 0;
    for (auto& [label, tint] : tints_) {
      size_t position =
          colouring_ == Colouring::Sharding ? axes.positionOf(label.name) : label.number;
      for (size_t tries = 0;
           colouring_ == Colouring::Device && tries < kColors && (taken & tintAt(position));
           ++tries)
        ++position;
      tint = label.isAlike ? kAlike : tintAt(position);
      taken |= tint;
      std::string name(shortDeviceName(label.name));
      if (const size_t task = label.name.find("task:"); nameCounts[name] > 1)
        name = task == std::string::npos ? label.name : label.name.substr(task);
      legend.push_back({ellipsized(printable(name), kLongestLabel), tint});
    }
    return legend;
  }

  const Scene& scene_;
  Colouring colouring_;
  /// The tints are filled in once all labels are known.
  std::map<Label, Tints> tints_;
  PerSide<std::vector<std::pair<uint32_t, const Tints*>>> uses_;
};

/// Lists the hues that boxes have: those of roles, the most telling first, and then of dialects.
Tinting tintByDialect(const Scene& scene) {
  Tinting tinting;
  std::map<model::Role, uint8_t, std::greater<>> roles;
  std::map<std::string_view, uint8_t> dialects;
  for (const SceneNode& node : scene.nodes)
    for (const Side side : kBothSides) {
      const Caption& caption = node.captions[side];
      if (node.frame != kNoOp)
        dialects.emplace("tf_executor", preferredHue("tf_executor"));
      for (const Row& row : caption.rows)
        if (node.isListed && row.op != kNoOp)
          dialects.emplace(scene.subject.snapshots[side].op(row.op).dialect(), row.hue);
      if (caption.mainOp == kNoOp)
        continue;
      const std::string_view dialect = scene.subject.snapshots[side].op(caption.mainOp).dialect();
      if (!caption.isHueOfRole)
        dialects.emplace(dialect, caption.hue);
      else if (roles.emplace(caption.role, caption.hue).second)
        tinting.dialectOfRoles = dialect;
    }
  for (const auto& [role, hue] : roles)
    tinting.legend.push_back({.label = std::string(labelOf(role)), .hue = hue});
  for (const auto& [dialect, hue] : dialects)
    if (const auto same = std::ranges::find(tinting.legend, hue, &Tinting::Swatch::hue);
        same != tinting.legend.end())
      same->label = cutToFit(cat(same->label, ", ", printable(dialect)), kLongestLabel);
    else
      tinting.legend.push_back({.label = cutToFit(printable(dialect), kLongestLabel), .hue = hue});
  return tinting;
}

Tinting tintByError(const Scene& scene, const ErrorsOfOps* errors) {
  struct Band {
    double below;
    const char* label;
    /// This is a position among the axis colours, chosen so that the bands run from cyan to pink.
    size_t position;
  };
  constexpr auto kBands = std::to_array<Band>(
      {{0.01, "under 1%", 2}, {0.03, "1–3%", 0}, {0.1, "3–10%", 3}, {INFINITY, "over 10%", 1}});
  Tinting tinting{.colouring = Colouring::Error};
  for (const Band& band : errors ? std::span(kBands) : std::span<const Band>())
    tinting.legend.push_back({band.label, tintAt(band.position)});
  for (const Side side : kBothSides) {
    tinting.ofNode[side].resize(scene.nodes.size());
    if (!errors)
      continue;
    std::vector<double> largest(scene.nodes.size(), -1);
    for (const auto& [op, node] : scene.nodeOfOp[side])
      if (const auto found = errors->find(op);
          found != errors->end() && found->second > largest[node]) {
        largest[node] = found->second;
        tinting.ofNode[side][node] =
            tintAt(std::ranges::upper_bound(kBands.begin(), kBands.end() - 1, found->second, {},
                                            &Band::below)
                       ->position);
      }
  }
  return tinting;
}

} // namespace

void forEachColor(Tints tints, const Theme& theme, absl::FunctionRef<void(Color)> visit) {
  for (size_t position = 0; position < kColors; ++position)
    if (tints & tintAt(position))
      visit(theme.axes[position]);
  if (tints & kAlike)
    visit(theme.hues[kSilver].blended(theme.hues[kIndigo], 0.4));
}

Color Tinting::Swatch::color(const Theme& theme) const {
  Color found = theme.hues[hue];
  forEachColor(tint, theme, [&](Color color) { found = color; });
  return found;
}

Tinting Tinting::of(const Scene& scene, Colouring colouring, const ErrorsOfOps* errors) {
  if (colouring == Colouring::Error)
    return tintByError(scene, errors);
  if (colouring == Colouring::Dialect)
    return tintByDialect(scene);
  return TintBuilder(scene, colouring).run();
}

std::string_view nameOf(Colouring colouring) {
  return std::array{"dialect", "device", "replica", "sharding",
                    "error"}[static_cast<size_t>(colouring)];
}

std::string_view whyNoTints(Colouring colouring) {
  return std::array{"there are no ops", "no op here names a device",
                    "no op here belongs to a replica", "no value here has a sharding",
                    "'check' has measured no rounding up to here"}[static_cast<size_t>(colouring)];
}

bool hasTints(const Snapshot& snapshot, Colouring colouring) {
  return colouring == Colouring::Dialect || std::ranges::any_of(snapshot.preorder(), [&](OpId id) {
           std::vector<Label> labels = ownLabels(snapshot, id, colouring);
           if (colouring == Colouring::Sharding)
             for (const Value& value : snapshot.op(id).values)
               addAxesOf(value, labels);
           return !labels.empty();
         });
}

} // namespace passwalk
