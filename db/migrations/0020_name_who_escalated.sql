ALTER TABLE `escalations` ADD `user` text;--> statement-breakpoint
ALTER TABLE `escalations` ADD `turn_id` text;