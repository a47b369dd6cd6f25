// A struct's JSON, written and read from one list of its members.
#pragma once

#include <cmath>
#include <cstdint>
#include <string>
#include <tuple>
#include <utility>

#include "tuner/support/json.h"

namespace rooftune {

/// An optional member is left out while it has its default value.
enum class Presence : std::uint8_t { optional, required };

template <class Owner, class Value>
struct Member {
  const char* key;
  Value Owner::* pointer;
  Presence presence;
};

template <class Owner, class Value>
constexpr Member<Owner, Value> required_member(const char* key, Value Owner::* pointer) {
  return {key, pointer, Presence::required};
}

template <class Owner, class Value>
constexpr Member<Owner, Value> optional_member(const char* key, Value Owner::* pointer) {
  return {key, pointer, Presence::optional};
}

/// The library's message without its "[json.exception...]" tag.
std::string json_reason(const Json::exception& error);

/// Throws an InputError that starts with `context` if `action` meets JSON that it cannot use.
template <class Action>
auto within(std::string_view context, const Action& action) {
  try {
    return action();
  } catch (const Json::exception& error) {
    throw InputError("{}: {}", context, json_reason(error));
  } catch (const InputError& error) {
    throw InputError("{}: {}", context, error.what());
  }
}

/// The library would cast any number to any type.
template <class Integer>
bool can_hold(const Json& number) {
  if (number.is_number_unsigned()) return std::in_range<Integer>(number.get<std::uint64_t>());
  if (number.is_number_integer()) return std::in_range<Integer>(number.get<std::int64_t>());
  const auto real = number.get<double>();
  return std::abs(real) < 0x1p63 && std::in_range<Integer>(static_cast<std::int64_t>(real));
}

template <class Value>
Value value_of(const Json& node) {
  if constexpr (std::is_same_v<Value, std::optional<std::uint64_t>>) {
    return node.is_null() ? Value() : value_of<std::uint64_t>(node);
  } else if constexpr (std::is_same_v<Value, std::map<std::string, std::uint64_t>>) {
    Value counts;
    for (const auto& [name, count] : node.get_ref<const Json::object_t&>())
      counts[name] = value_of<std::uint64_t>(count);
    return counts;
  } else {
    if constexpr (std::is_integral_v<Value> && !std::is_same_v<Value, bool>) {
      if (node.is_number() && !can_hold<Value>(node)) throw InputError("{} is out of range", node.dump());
    }
    return node.get<Value>();
  }
}

template <class Value>
Value value_at(const Json& node, const char* key) {
  if (!node.contains(key)) throw InputError("\"{}\" is missing", key);
  return within(key, [&] { return value_of<Value>(node.at(key)); });
}

template <class Owner, class... Values>
void write_members(Json& node, const Owner& owner, const std::tuple<Member<Owner, Values>...>& members) {
  static const Owner defaults{};
  node = Json::object();
  const auto write = [&](const auto& member) {
    Json value = owner.*member.pointer;
    if (member.presence == Presence::required || value != Json(defaults.*member.pointer)) {
      node[member.key] = std::move(value);
    }
  };
  std::apply([&](const auto&... member) { (write(member), ...); }, members);
}

template <class Owner, class... Values>
void read_members(const Json& node, Owner& owner, const std::tuple<Member<Owner, Values>...>& members) {
  if (!node.is_object()) throw InputError("expected an object, found {}", node.type_name());
  owner = {};
  const auto read = [&]<class Value>(const Member<Owner, Value>& member) {
    if (member.presence == Presence::required || node.contains(member.key)) {
      owner.*member.pointer = value_at<Value>(node, member.key);
    }
  };
  std::apply([&](const auto&... member) { (read(member), ...); }, members);
}

}  // namespace rooftune
