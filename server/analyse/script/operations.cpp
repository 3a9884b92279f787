#include "analyse/script/operations.hpp"

#include "support/strings.hpp"

#include <algorithm>
#include <string>
#include <utility>

namespace ptodiag::analyse {
namespace {

using graph::Dtype;

bool has_item(const Yaml& list, std::string_view item) {
  return std::ranges::find(list.children(), item, &Yaml::str) != list.children().end();
}

}  // namespace

const Yaml& operations() {
  static const Yaml document = Yaml::built_in("knowledge/operations.yaml");
  return document;
}

bool is_listed(std::string_view list, std::string_view name) {
  return has_item(operations()[list], name);
}

Dtype parse_dtype(std::string_view name) {
  return parse_enum<Dtype>(name.substr(name.starts_with("DT_") ? 3 : 0)).value_or(Dtype::unknown);
}

bool is_floating(Dtype dtype) {
  return dtype != Dtype::boolean && dtype != Dtype::unknown && !contains(name_of(dtype), "INT");
}

Dtype common_dtype(Dtype first, Dtype second) {
  for (const Dtype dtype : {first, second, Dtype::int32, Dtype::int64}) {
    if (holds_all(dtype, first) && holds_all(dtype, second)) {
      return dtype;
    }
  }
  return Dtype::fp32;
}

bool holds_all(Dtype wide, Dtype narrow) {
  return wide == narrow || has_item(operations()["holds"][name_of(wide)], name_of(narrow));
}

std::vector<Dtype> cast_route(Dtype from, Dtype to) {
  // Shortest first, and FP32 before FP16, which may overflow.
  const std::vector<std::vector<Dtype>> routes{{to},
                                               {Dtype::fp32, to},
                                               {Dtype::fp16, to},
                                               {Dtype::fp32, Dtype::fp16, to},
                                               {Dtype::fp16, Dtype::fp32, to}};
  for (const std::vector<Dtype>& route : routes) {
    Dtype reached = from;
    if (std::ranges::all_of(route, [&](Dtype next) {
          return has_item(operations()["casts"][name_of(std::exchange(reached, next))], name_of(next));
        })) {
      return route;
    }
  }
  return {};
}

std::optional<Dtype> accepted_dtype(std::string_view opcode, Dtype rejected) {
  const Dtype nearest = parse_dtype(operations()["substitutes"][name_of(rejected)].str());
  for (const Yaml& group : operations()["accepted"].children()) {
    for (const Dtype dtype : {nearest, Dtype::fp32, Dtype::int32}) {
      if (dtype != rejected && has_item(group["ops"], to_lower(opcode)) &&
          has_item(group["dtypes"], name_of(dtype))) {
        return dtype;
      }
    }
  }
  return std::nullopt;
}

}  // namespace ptodiag::analyse
