#include "ui/pages.h"

const UiPage manage_pages[] = {
  { 0 },
};
