/* The table of signed reports, whose rows are WorklistRow. */
#pragma once

#include "ui/manage/feed.h"

extern const UiFeedSource report_list;
