#include "base/resource.h"

#include "resources/core-resources.h"

GBytes *
resource_bytes (const char *name)
{
  g_autofree char *path = g_strconcat ("/org/chorion/core/", name, NULL);
  return g_resource_lookup_data (core_get_resource (), path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
}
