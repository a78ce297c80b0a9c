#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <fishmmo/core/directory.hpp>
#include <fishmmo/core/status.hpp>

namespace fishmmo {

/// A plain in-memory hierarchy, for tests, tools and hosts with none of their own.
class ObjectDirectory final : public IObjectDirectory {
public:
    /// Adds the object or replaces its description, copying name and tag. Under a new parent it
    /// becomes the last child. Refuses an empty handle, an unknown parent, a cycle, and a parent
    /// that is already `Limits::MaxHierarchyDepth` deep.
    Status Set(Entity object, const ObjectInfo& info) {
        if (!object) return {Error::BadHandle, info.networkId};
        if (!CanAdopt(info.parent, object)) return {Error::BadParent, info.networkId};
        Entry& entry = entries_[object];
        if (entry.info.parent != info.parent) {
            Detach(object, entry.info.parent);
            if (info.parent) entries_[info.parent].children.push_back(object);
        }
        entry = {info, std::string(info.name), std::string(info.tag), entry.children};
        return {};
    }

    /// Removes the object and everything below it. Refuses an unknown handle.
    Status Remove(Entity object) {
        const auto found = entries_.find(object);
        if (found == entries_.end()) return {Error::BadHandle};
        Detach(object, found->second.info.parent);
        for (std::vector<Entity> doomed{object}; !doomed.empty();) {
            const auto entry = entries_.find(doomed.back());
            doomed.pop_back();
            const std::vector<Entity>& children = entry->second.children;
            doomed.insert(doomed.end(), children.begin(), children.end());
            entries_.erase(entry);
        }
        return {};
    }

    [[nodiscard]] std::optional<ObjectInfo> Find(Entity object) const override {
        const auto found = entries_.find(object);
        if (found == entries_.end()) return std::nullopt;
        ObjectInfo info = found->second.info;
        info.name = found->second.name;
        info.tag = found->second.tag;
        return info;
    }

    void ForEachChild(Entity parent, const Visitor& visit) const override {
        const auto found = entries_.find(parent);
        if (found == entries_.end()) return;
        for (const Entity child : found->second.children) visit(child);
    }

    void ForEachObject(const Visitor& visit) const override {
        for (const auto& [object, entry] : entries_) visit(object);
    }

private:
    struct Entry {
        ObjectInfo info;
        std::string name;
        std::string tag;
        std::vector<Entity> children;
    };

    [[nodiscard]] bool CanAdopt(Entity parent, Entity object) const {
        for (int depth = 1; parent; ++depth) {
            const auto found = entries_.find(parent);
            if (parent == object || found == entries_.end()) return false;
            if (depth == Limits::MaxHierarchyDepth) return false;
            parent = found->second.info.parent;
        }
        return true;
    }

    void Detach(Entity object, Entity parent) {
        if (parent) std::erase(entries_[parent].children, object);
    }

    std::map<Entity, Entry> entries_;
};

}  // namespace fishmmo
