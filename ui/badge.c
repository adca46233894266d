#include "ui/badge.h"

#include "screen/names.h"
#include "ui/widgets.h"

struct _UiBadge {
  GtkBox parent;
  GtkWidget *icon, *label;
  UiTone tone;
};

G_DEFINE_FINAL_TYPE (UiBadge, ui_badge, GTK_TYPE_BOX)

static const struct {
  const char *style, *icon;
} tones[UI_N_TONES] = {
  [UI_TONE_PLAIN] = { "plain", NULL },
  [UI_TONE_ABSENT] = { "absent", "action-unavailable-symbolic" },
  [UI_TONE_GOOD] = { "good", "emblem-ok-symbolic" },
  [UI_TONE_WARNING] = { "doubtful", "chorion-doubt-symbolic" },
  [UI_TONE_BAD] = { "bad", "dialog-warning-symbolic" },
  [UI_TONE_ACCENT] = { "notable", "chorion-info-symbolic" },
};

static void
ui_badge_class_init (UiBadgeClass *class)
{
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (class), "badge");
}

static void
ui_badge_init (UiBadge *self)
{
  self->icon = g_object_new (GTK_TYPE_IMAGE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, "visible",
                             FALSE, NULL);
  self->label = gtk_label_new (NULL);
  gtk_box_append (GTK_BOX (self), self->icon);
  gtk_box_append (GTK_BOX (self), self->label);
  gtk_widget_add_css_class (GTK_WIDGET (self), tones[UI_TONE_PLAIN].style);
  g_object_set (self, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_CENTER, NULL);
}

void
ui_badge_set (UiBadge *badge, UiTone tone, const char *text)
{
  gtk_label_set_text (GTK_LABEL (badge->label), text ? text : "");
  if (!text)
    tone = UI_TONE_PLAIN;
  if (tone == badge->tone)
    return;
  gtk_widget_remove_css_class (GTK_WIDGET (badge), tones[badge->tone].style);
  gtk_widget_add_css_class (GTK_WIDGET (badge), tones[tone].style);
  gtk_image_set_from_icon_name (GTK_IMAGE (badge->icon), tones[tone].icon);
  gtk_widget_set_visible (badge->icon, tone != UI_TONE_PLAIN);
  badge->tone = tone;
}

GtkWidget *
ui_badge_new (UiTone tone, const char *text)
{
  UiBadge *badge = g_object_new (UI_TYPE_BADGE, NULL);
  ui_badge_set (badge, tone, text);
  return GTK_WIDGET (badge);
}

UiTone
ui_call_tone (Call call)
{
  static const UiTone tone_of[N_CALLS] = {
    [CALL_NO_CALL] = UI_TONE_ABSENT,
    [CALL_LOW_RISK] = UI_TONE_GOOD,
    [CALL_GREY_ZONE] = UI_TONE_WARNING,
    [CALL_HIGH_RISK] = UI_TONE_BAD,
  };
  return tone_of[call];
}

GtkWidget *
ui_call_badge (Call call)
{
  return ui_badge_new (ui_call_tone (call), call_label (call));
}

GtkWidget *
ui_banner (UiTone tone, const char *text, GtkWidget *button)
{
  GtkBox *banner = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0));
  gtk_widget_add_css_class (GTK_WIDGET (banner), "banner");
  gtk_widget_add_css_class (GTK_WIDGET (banner), tones[tone].style);
  gtk_box_append (banner, gtk_image_new_from_icon_name (tones[tone].icon));
  /* In a box of its own: GTK 4.8 mismeasures a label of several lines that stands beside a button. */
  GtkBox *words = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", TRUE,
                                "valign", GTK_ALIGN_CENTER, NULL);
  gtk_box_append (words, ui_label (text, NULL));
  gtk_box_append (banner, GTK_WIDGET (words));
  if (button)
    gtk_box_append (banner, button);
  return GTK_WIDGET (banner);
}
