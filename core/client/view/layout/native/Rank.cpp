// Assigns nodes to layers. Every node starts as low as it can, which puts a chain that prepares a
// weight just above its user. Then what hangs from the main computation, such as the update of a
// variable, rises to its producer and takes its own side chains along.

#include "core/client/view/layout/native/Precedence.h"

#include <cassert>

namespace passwalk::layout::native {
namespace {

/// A branch stands at its start if its end is at most this many layers away, and else at its end.
constexpr uint32_t kLongestRise = 12;

class Ranker {
public:
  Ranker(const FlatGraph& flat, const Precedence& precedence)
      : flat_(flat), precedence_(precedence), producers_(precedence.producers),
        users_(precedence.users), count_(precedence.size()) {}

  Ranking run() {
    assert(count_ > 0 && "a component has a node");
    findRanges();
    weighEdges();
    findInputs();
    findMainComputation();
    riseTowardProducers();
    sinkTowardUsers();
    return std::move(ranking_);
  }

private:
  uint32_t layerAboveUsers(uint32_t node) const {
    uint32_t layer = lastLayer_;
    for (const uint32_t user : users_[node])
      layer = std::min(layer, ranking_.layerOf[user] - 1);
    return layer;
  }

  void findRanges() {
    earliest_.assign(count_, 1);
    for (const uint32_t node : precedence_.order)
      for (const uint32_t producer : producers_[node])
        earliest_[node] = std::max(earliest_[node], earliest_[producer] + 1);
    lastLayer_ = std::ranges::max(earliest_);
    ranking_.layerOf.resize(count_);
    for (const uint32_t node : std::views::reverse(precedence_.order))
      ranking_.layerOf[node] = layerAboveUsers(node);
  }

  /// An open box counts as about half the layers that it holds, so the main path leads through it.
  uint32_t lengthOf(uint32_t node) const {
    constexpr double kHeightOfTwoLayers = 140;
    const bool isOpen = node < flat_.nodes.size() && flat_.nodes[node].isOpen;
    return isOpen ? std::max(1.0, flat_.nodes[node].height / kHeightOfTwoLayers) : 1;
  }

  void weighEdges() {
    const auto longestPaths = [&](const auto& order, const Lists& before) {
      std::vector<uint32_t> lengths(count_);
      for (const uint32_t node : order) {
        for (const uint32_t other : before[node])
          lengths[node] = std::max(lengths[node], lengths[other]);
        if (node >= flat_.nodes.size() || flat_.nodes[node].isBox())
          lengths[node] += lengthOf(node);
      }
      return lengths;
    };
    const std::vector<uint32_t> above = longestPaths(precedence_.order, producers_);
    const std::vector<uint32_t> below =
        longestPaths(std::views::reverse(precedence_.order), users_);
    const auto longest = static_cast<float>(std::ranges::max(above));
    ranking_.importance.reserve(flat_.edges.size());
    for (const FlatGraph::Edge& edge : flat_.edges)
      ranking_.importance.push_back(
          std::min(1.0F, static_cast<float>(above[edge.from] + below[edge.to]) / longest));
  }

  void findInputs() {
    constexpr uint32_t kDeepestInput = 6;
    std::vector<bool> passesOn(count_);
    ranking_.isInput.resize(count_);
    for (const uint32_t node : precedence_.order) {
      ranking_.isInput[node] =
          !users_[node].empty() && earliest_[node] <= kDeepestInput &&
          std::ranges::all_of(producers_[node], [&](uint32_t other) { return passesOn[other]; });
      passesOn[node] =
          ranking_.isInput[node] && (producers_[node].empty() || users_[node].size() == 1);
    }
  }

  /// The spine is one longest path. The main computation is all that leads to its end, but through
  /// only one producer of a node that gathers.
  void findMainComputation() {
    isMain_.resize(count_);
    ranking_.isOnSpine.resize(count_);
    const uint32_t end = std::ranges::max_element(earliest_) - earliest_.begin();
    isMain_[end] = ranking_.isOnSpine[end] = true;
    for (const uint32_t node : std::views::reverse(precedence_.order)) {
      if (!isMain_[node] || producers_[node].empty())
        continue;
      const uint32_t deepest =
          std::ranges::max(producers_[node], {}, [&](uint32_t other) { return earliest_[other]; });
      isMain_[deepest] = true;
      if (ranking_.isOnSpine[node])
        ranking_.isOnSpine[deepest] = true;
      if (!precedence_.gathers(node))
        for (const uint32_t producer : producers_[node])
          isMain_[producer] = true;
    }
  }

  /// Returns whether a producer has its place whatever this user does. Any other follows the user.
  bool isSettled(uint32_t producer, uint32_t user) const {
    return hasRisen_[producer] ||
           (isMain_[producer] && !precedence_.scatters(producer) &&
            (!isMain_[user] || ranking_.layerOf[producer] + 1 < ranking_.layerOf[user]));
  }

  /// Returns whether a node should rather stand below its anchors than above users `distance`
  /// layers further down, which it does if that makes no more edges longer than it makes shorter.
  bool prefersAnchors(uint32_t node, size_t userCount, uint32_t distance) const {
    return anchors_[node] >= 2 ||
           (anchors_[node] == 1 &&
            (userCount == 0 || (userCount == 1 && distance <= kLongestRise)));
  }

  /// Marks the users of each entry that has a few. It anchors them, as its source would.
  std::vector<bool> findBranchesAtBorder() const {
    std::vector<uint32_t> userCount(count_);
    for (const FlatGraph::Edge& edge : flat_.edges)
      userCount[edge.from] += !flat_.nodes[edge.from].isBox() && !edge.prefersStubs;
    std::vector<bool> isMarked(count_);
    for (const FlatGraph::Edge& edge : flat_.edges)
      if (userCount[edge.from] > 1 && userCount[edge.from] <= Precedence::kMostNeighbours)
        isMarked[edge.to] = true;
    return isMarked;
  }

  void riseTowardProducers() {
    std::vector<uint32_t>& layerOf = ranking_.layerOf;
    std::vector<uint32_t> highest(count_, 1);
    anchors_.resize(count_);
    hasRisen_.resize(count_);
    const std::vector<bool> branchesAtBorder = findBranchesAtBorder();
    for (const uint32_t node : precedence_.order) {
      for (const uint32_t producer : producers_[node]) {
        const bool stays = isSettled(producer, node);
        highest[node] = std::max(highest[node], (stays ? layerOf : highest)[producer] + 1);
        anchors_[node] += stays && !producers_[producer].empty() && !precedence_.scatters(producer);
      }
      if (anchors_[node] == 0 && isMain_[node] && branchesAtBorder[node])
        anchors_[node] = 1;
      if (users_[node].empty())
        hasRisen_[node] = node >= flat_.nodes.size() || !flat_.nodes[node].isLast;
      else
        hasRisen_[node] = prefersAnchors(node, isMain_[node] ? users_[node].size() : 0,
                                         layerOf[node] - highest[node]);
      if (hasRisen_[node])
        layerOf[node] = highest[node];
    }
  }

  void sinkTowardUsers() {
    for (const uint32_t node : std::views::reverse(precedence_.order)) {
      if (users_[node].empty())
        continue;
      const uint32_t lowest = layerAboveUsers(node);
      const size_t userCount = std::ranges::count_if(
          users_[node], [&](uint32_t user) { return !precedence_.gathers(user); });
      if (!hasRisen_[node] || !prefersAnchors(node, userCount, lowest - ranking_.layerOf[node]))
        ranking_.layerOf[node] = lowest;
    }
  }

  const FlatGraph& flat_;
  const Precedence& precedence_;
  const Lists& producers_;
  const Lists& users_;
  uint32_t count_;
  uint32_t lastLayer_ = 0;
  std::vector<uint32_t> earliest_;
  std::vector<bool> isMain_;
  /// How many settled producers pull each node up. Constants, arguments and values with very many
  /// users do not count, or all their users would crowd into one layer.
  std::vector<uint32_t> anchors_;
  std::vector<bool> hasRisen_;
  Ranking ranking_;
};

/// Pairs each latch that has no other successor with the first block after its loop.
void findSequels(const FlatGraph& flat, const Precedence& precedence, Ranking& ranking) {
  const auto layerOf = [&](uint32_t node) { return ranking.layerOf[node]; };
  for (uint32_t end = flat.nodes.size(); end < precedence.size(); ++end) {
    if (precedence.users[end].empty() || precedence.producers[end].empty())
      continue;
    const uint32_t latch = std::ranges::max(precedence.producers[end], {}, layerOf);
    const uint32_t exit = std::ranges::min(precedence.users[end], {}, layerOf);
    if (std::max(latch, exit) < flat.nodes.size() && precedence.users[latch].size() == 1 &&
        layerOf(exit) - layerOf(latch) <= kShortestCutSpan)
      ranking.sequels.emplace_back(latch, exit);
  }
}

} // namespace

Ranking rank(const FlatGraph& flat, double rowWidth) {
  const Precedence precedence = precedenceOf(flat);
  Ranking ranking = Ranker(flat, precedence).run();
  wrapLayers(flat, precedence, rowWidth, ranking);
  findSequels(flat, precedence, ranking);

  ranking.layerOf.resize(flat.nodes.size());
  for (uint32_t node = 0; node < flat.nodes.size(); ++node)
    if (flat.nodes[node].isBox())
      ranking.layerCount = std::max(ranking.layerCount, ranking.layerOf[node] + 2);
  for (uint32_t node = 0; node < flat.nodes.size(); ++node)
    if (const FlatGraph::Node& given = flat.nodes[node]; !given.isBox())
      ranking.layerOf[node] = given.role == FlatGraph::Role::Entry ? 0 : ranking.layerCount - 1;
    else if (given.isLast && precedence.users[node].empty())
      ranking.layerOf[node] = ranking.layerCount - 2;
  return ranking;
}

} // namespace passwalk::layout::native
