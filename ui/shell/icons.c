#include "ui/shell/icons.h"

#include "ui/widgets.h"

static void (*construct_icon) (GObject *icon);

/* GTK 4.8's icon cache holds no references, so the main thread can find an icon there while GTK's loading
 * thread is freeing it. No icon is freed, therefore. The cache gives one for each name and size. */
static void
construct_and_keep (GObject *icon)
{
  static GSList *kept;
  construct_icon (icon);
  kept = g_slist_prepend (kept, g_object_ref (icon));
}

void
ui_icons_init (void)
{
  GObjectClass *class = g_type_class_ref (GTK_TYPE_ICON_PAINTABLE);
  construct_icon = class->constructed;
  class->constructed = construct_and_keep;
  gtk_icon_theme_add_resource_path (gtk_icon_theme_get_for_display (gdk_display_get_default ()),
                                    UI_RESOURCE ("icons"));
}
