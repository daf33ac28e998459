#include "core/client/view/model/Role.h"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>

#include <algorithm>

namespace passwalk::model {
namespace {

struct Keywords {
  Role role;
  /// Each word is followed by a space. It matches anywhere in a name that is in lower case and has
  /// no underscores, except that `^` and `$` match its start and its end.
  std::string_view words;
};

/// The first row that matches decides, so that `all_reduce` is no reduction and `convert` no
/// convolution.
constexpr Keywords kKeywords[] = {
    {Role::Collective, "allreduce allgather alltoall reducescatter collective crossreplica "},
    {Role::Plumbing, "^identity ^noop$ ^stopgradient ^readvariable varhandle ^island$ ^graph$ "
                     "^empty$ ^alloc dealloc ^getglobal ^addressof unrealized barrier ^poison$ "
                     "^undef$ ^const tuple sharding ^insertvalue ^extractvalue ^getelementptr "},
    {Role::Layout, "convert cast reshape transpose$ broadcast slice concat ^pad squeeze expand "
                   "collapse ^pack$ ^unpack$ ^split ^tile$ ^fill$ ^iota$ subview ^copy$ ^shape "
                   "^reverse load$ store$ ^transfer ^totensor ^tobuffer ^extract ^insert "},
    {Role::Contraction, "conv matmul ^dot ^einsum xladot ^contract ^outerproduct ^matvec ^vecmat "
                        "attention fullyconnected ^mma ^mm$ ^bmm$ ^linear$ lstm "},
    {Role::Activation, "^softmax$ ^logsoftmax$ "},
    {Role::Reduction, "reduc pool norm ^sum$ ^mean$ ^max$ ^min$ ^prod$ argm gather scatter "
                      "embedding crossentropy ^sort topk ^fft cumsum segment apply "},
    {Role::Activation,
     "elu tanh sigmoid logistic softplus swish ^silu ^erf ^clamp$ ^exp$ ^exponential$ "},
};

} // namespace

Role roleOfName(std::string_view name) {
  std::string plain = "^";
  for (const char letter : name)
    if (letter != '_')
      plain += absl::ascii_tolower(letter);
  plain += '$';
  for (auto [role, words] : kKeywords)
    for (size_t end = 0; (end = words.find(' ')) != words.npos; words.remove_prefix(end + 1))
      if (plain.find(words.substr(0, end)) != plain.npos)
        return role;
  return Role::Arithmetic;
}

Role roleOf(const Op& op) {
  if (op.isConstant || op.isTerminator)
    return Role::Plumbing;
  thread_local absl::flat_hash_map<Text, Role> known;
  const auto [entry, isNew] = known.try_emplace(op.name);
  if (isNew)
    entry->second = roleOfName(shortName(op));
  return entry->second;
}

std::string_view shortName(const Op& op) {
  return op.name.view().substr(op.name.view().rfind('.') + 1);
}

} // namespace passwalk::model
