/* Generated from shaders/ by tools/make-shaders. Do not edit. */
/* Sources: cb1a929b58c20ccfce09db57c3373a9b */
/* Glslang Version: 11:12.0.0 */
/* clang-format off */
/* NOLINTBEGIN(bugprone-suspicious-missing-comma) */

/* Each distinct declaration. */
static const char *const glsl_pieces[] = {
"struct Record{vec3 position;float size;vec4 color;uvec2 pose;vec3 right;vec3 up;vec4 uv;vec3 tail_right;"
"vec4 tail_color;vec4 details;vec2 lives;uint seed;};\n",
"struct mote_packed_style{vec3 point_scale;float geometry;vec2 point_limits;float texture_key;"
"float flags;vec2 grid;vec2 inset;float brightness;float lit;float soft;float blend_frames;"
"vec2 near_fade;float depth_bias;float depth_bias_share;float contour;float hole;vec2 contour_slopes;"
"vec4 alpha_bounds;vec2 cell_texels;float last_level;float block_side;vec2 page_corner;vec2 image_size;"
"vec2 page_texel;vec2 shading;};\n",
"struct mote_packed_light{vec3 position;float radius;vec3 color;float unused;};\n",
"struct mote_view_uniforms{mat4 view_projection;vec3 eye;float flags;vec3 forward;float viewport_height;"
"vec3 right;float samples;vec3 up;float light_count;vec3 pixel_right;float min_depth;vec3 pixel_up;"
"float max_depth;vec3 fog_color;float fog_type;vec3 ambient;float fog_start;vec3 sun_color;float fog_end;"
"vec3 sun_direction;float fog_density;float viewport_width;float time;vec2 unused;"
"mote_packed_light lights[16];};\n",
"struct mote_draw_uniforms{mote_packed_style style;vec4 texture_keys[3];vec2 particle_count;"
"float batch_style;float morph_count;float triangle_count;float first_triangle;float mesh_radius;"
"float sides;};\n",
"uniform vec4 mote_view_block[47];uniform vec4 mote_draw_block[15];uniform highp usampler2D mote_table;\n",
"layout(location=2)in uint in_style;layout(location=0)in vec4 in_position_size;"
"layout(location=1)in vec4 in_color;layout(location=3)in uvec2 in_pose;"
"layout(location=4)in vec3 in_right;layout(location=5)in vec3 in_up;layout(location=6)in vec4 in_uv;"
"layout(location=7)in vec3 in_tail_right;layout(location=8)in vec4 in_tail_color;flat out int mote_flags;"
"out vec2 mote_uv;flat out vec4 mote_tint;layout(location=9)in vec4 in_details;"
"layout(location=10)in uvec2 in_lives_seed;Record record;mote_packed_style style;\n",
"void load_style(){int _0;if(mote_draw_block[13].z < 0.0){_0=int(in_style);}else{"
"_0=int(mote_draw_block[13].z);}int index=_0;ivec2 at=ivec2((index & 127)* 10,index / 128);"
"vec4 t0=uintBitsToFloat(texelFetch(mote_table,at + ivec2(0),0));"
"vec4 t1=uintBitsToFloat(texelFetch(mote_table,at + ivec2(1,0),0));"
"vec4 t2=uintBitsToFloat(texelFetch(mote_table,at + ivec2(2,0),0));"
"vec4 t3=uintBitsToFloat(texelFetch(mote_table,at + ivec2(3,0),0));"
"vec4 t4=uintBitsToFloat(texelFetch(mote_table,at + ivec2(4,0),0));"
"vec4 t5=uintBitsToFloat(texelFetch(mote_table,at + ivec2(5,0),0));"
"vec4 t6=uintBitsToFloat(texelFetch(mote_table,at + ivec2(6,0),0));"
"vec4 t7=uintBitsToFloat(texelFetch(mote_table,at + ivec2(7,0),0));"
"vec4 t8=uintBitsToFloat(texelFetch(mote_table,at + ivec2(8,0),0));"
"vec4 t9=uintBitsToFloat(texelFetch(mote_table,at + ivec2(9,0),0));style=mote_packed_style(t0.xyz,t0.w,"
"t1.xy,t1.z,t1.w,t2.xy,t2.zw,t3.x,t3.y,t3.z,t3.w,t4.xy,t4.z,t4.w,t5.x,t5.y,t5.zw,t6,t7.xy,t7.z,t7.w,"
"t8.xy,t8.zw,t9.xy,t9.zw);}\n",
"void pass_image(){}\n",
"bool load_record(){record=Record(in_position_size.xyz,in_position_size.w,in_color,in_pose,in_right,"
"in_up,in_uv,in_tail_right,in_tail_color,vec4(0.0),vec2(0.0),0u);return true;}\n",
"vec4 find_cell(uint number){vec4 cell=vec4(0.0,0.0,1.0,1.0);if((mote_flags & 4)!= 0){"
"uint columns=uint(style.grid.x);cell=vec4(vec2(float(number % columns),"
"float(number / columns))+ style.inset,vec2(1.0)-(style.inset*2.0))/ style.grid.xyxy;"
"vec2 mirror=vec2(float((record.pose.y >> uint(24))& 1u),float((record.pose.y >> uint(25))& 1u));"
"cell +=(vec4(mirror,mirror*(-2.0))* cell.zwzw);}vec4 _0;if((mote_flags & 2048)!= 0){_0=vec4(cell.x,"
"1.0 - cell.y,cell.z,-cell.w);}else{_0=cell;}return _0;}\n",
"float point_pixels(){float size=record.size;if(any(notEqual(style.point_scale,vec3(0.0)))){"
"float d=distance(record.position,mote_view_block[4].xyz);"
"size *=(mote_view_block[5].w*inversesqrt(max(dot(style.point_scale,vec3(1.0,d,d*d)),1.0e-30)));"
"}return clamp(size,style.point_limits.x,style.point_limits.y);}\n",
"mat2x3 find_axes(int geometry,float clip_w){if(geometry >= 2){return mat2x3(vec3(record.right),"
"vec3(record.up));}mat2x3 axes=mat2x3(vec3(mote_view_block[6].xyz),"
"vec3(mote_view_block[7].xyz))* record.size;if(geometry != 0){axes=mat2x3(vec3(mote_view_block[8].xyz),"
"vec3(mote_view_block[9].xyz))*(point_pixels()* clip_w);}if(!((mote_flags & 4)!= 0)){return axes;"
"}float angle=float(int(record.pose.x << uint(16))>> 16)* 9.58738019e-05;"
"return axes*mat2(vec2(cos(angle),sin(angle)),vec2(-sin(angle),cos(angle)));}\n",
"vec2 trim_corner(vec2 corner,mat2x3 axes,vec4 part,vec2 mirror,float clip_w){"
"vec3 w_row=vec3(mote_view_block[0].w,mote_view_block[1].w,mote_view_block[2].w);"
"bool parallel=all(equal(w_row,vec3(0.0)));vec2 sides=vec2(length(axes[0]),length(axes[1]));"
"vec2 span=part.zw - part.xy;vec3 _0;if(parallel){_0=cross(mote_view_block[8].xyz,"
"mote_view_block[9].xyz);}else{_0=record.position - mote_view_block[4].xyz;}vec3 ray=_0;float _1;"
"if(parallel){_1=0.0;}else{_1=0.5*(sides.x + sides.y);}float radius=_1;float area=abs(dot(cross(axes[0],"
"axes[1]),ray))/ max(length(ray)+ radius,1.0e-30);float pixel=max(length(mote_view_block[8].xyz),"
"length(mote_view_block[9].xyz))*(abs(clip_w)+ dot(abs(w_row*axes),vec2(0.5)));"
"vec2 across=(style.cell_texels*abs(span))* sides.yx;vec2 blur=vec2((2.0*pixel)* max(across.x,"
"across.y))/ max(style.cell_texels*area,vec2(9.99999968e-21));vec4 _2=vec4(1.0)- style.alpha_bounds.zwxy;"
"bvec4 _3=lessThan(mirror.xyxy,vec4(0.0));vec4 bounds=vec4(_3.x ? _2.x : style.alpha_bounds.x,"
"_3.y ? _2.y : style.alpha_bounds.y,_3.z ? _2.z : style.alpha_bounds.z,"
"_3.w ? _2.w : style.alpha_bounds.w)+ vec4(-blur,blur);vec2 image=part.xy +(span*corner);"
"return corner +((clamp(image,bounds.xy,bounds.zw)- image)/(span + vec2(equal(span,vec2(0.0)))));}\n",
"bool place_vertex(){vec2 corner=vec2(float((gl_VertexID >> 1)& 1),float((~gl_VertexID)& 1));int _0;"
"if(false){_0=2;}else{_0=int(style.geometry);}int geometry=_0;vec4 _1;if(geometry >= 2){_1=record.uv;"
"}else{_1=vec4(0.0,0.0,1.0,1.0);}vec4 part=_1;vec3 center=record.position;"
"vec4 clip=mat4(mote_view_block[0],mote_view_block[1],mote_view_block[2],"
"mote_view_block[3])* vec4(center,1.0);vec4 cell=find_cell(record.pose.x >> uint(16));"
"mat2x3 axes=find_axes(geometry,clip.w);if((mote_flags & 128)!= 0){corner=trim_corner(corner,axes,part,"
"cell.zw,clip.w);}vec2 image=mix(part.xy,part.zw,corner);vec3 offset=axes*vec2(corner.x - 0.5,"
"0.5 - corner.y);mote_uv=cell.xy +(cell.zw*image);float _2;if((mote_flags & 1)!= 0){_2=0.0;}else{"
"_2=record.color.w;}mote_tint=vec4(record.color.xyz*record.color.w,_2);"
"gl_Position=clip +(mat4(mote_view_block[0],mote_view_block[1],mote_view_block[2],"
"mote_view_block[3])* vec4(offset,0.0));return true;}\n",
"void main(){load_style();mote_flags=int(style.flags);pass_image();record=Record(vec3(0.0),0.0,vec4(0.0),"
"uvec2(0u),vec3(0.0),vec3(0.0),vec4(0.0,0.0,1.0,1.0),vec3(0.0),vec4(0.0),vec4(0.0),vec2(0.0),0u);"
"bool _0=load_record();bool loaded=_0;bool _1=place_vertex();bool placed=_1;bool _2=(!loaded)||(!placed);"
"bool _3;if(!_2){_3=(mote_flags & 256)!= 0;}else{_3=_2;}if(_3){gl_Position=vec4(2.0,2.0,2.0,1.0);}}\n",
"uniform vec4 mote_view_block[47];uniform vec4 mote_draw_block[15];uniform highp sampler2D mote_image0;\n",
"flat in int mote_flags;in vec2 mote_uv;flat in vec4 mote_tint;layout(location=0)out vec4 mote_result;\n",
"vec4 mote_premultiplied(vec4 texel){bool straight=(mote_flags & 512)!= 0;float _0;if(straight){"
"_0=texel.w;}else{_0=1.0;}return vec4(texel.xyz*_0,texel.w);}\n",
"vec4 mote_texel_near(vec2 at,vec2 inside){return mote_premultiplied(texture(mote_image0,at));}\n",
"vec4 mote_texel(vec2 at){return mote_texel_near(at,at);}\n",
"vec4 mote_find_color(){return mote_texel(mote_uv)* mote_tint;}\n",
"void main(){vec4 color=mote_find_color();mote_result=color;}\n",
"uniform vec4 mote_draw_block[15];uniform vec4 mote_view_block[47];uniform highp usampler2D mote_table;\n",
"layout(location=2)in uint in_style;layout(location=0)in vec4 in_position_size;"
"layout(location=1)in vec4 in_color;layout(location=3)in uvec2 in_pose;"
"layout(location=4)in vec3 in_right;layout(location=5)in vec3 in_up;layout(location=6)in vec4 in_uv;"
"layout(location=7)in vec3 in_tail_right;layout(location=8)in vec4 in_tail_color;flat out int mote_flags;"
"flat out vec3 mote_grid;flat out vec4 mote_rect;flat out vec4 mote_page;out vec2 mote_uv;"
"flat out vec4 mote_tint;layout(location=9)in vec4 in_details;layout(location=10)in uvec2 in_lives_seed;"
"Record record;mote_packed_style style;\n",
"float mote_find_slot(float key){float slot=-1.0;for(int i=0;i < 1;i++){"
"slot += dot(vec4(equal(mote_draw_block[i*1 + 10],vec4(key))),vec4(1.0,2.0,3.0,4.0)+ vec4(float(4*i)));"
"}return slot;}\n",
"void pass_image(){mote_grid=vec3(style.grid,style.last_level);mote_rect=vec4(style.page_corner,"
"style.image_size);mote_page=vec4(style.page_texel,style.block_side,mote_find_slot(style.texture_key));}\n",
"struct mote_source{int flags;vec3 grid;vec4 rect;vec4 page;};\n",
"flat in int mote_flags;flat in vec3 mote_grid;flat in vec4 mote_rect;flat in vec4 mote_page;"
"in vec2 mote_uv;flat in vec4 mote_tint;layout(location=0)out vec4 mote_result;\n",
"mote_source mote_own_source(){return mote_source(mote_flags,mote_grid,mote_rect,mote_page);}\n",
"ivec2 mote_image_size(mote_source source){ivec2 size=ivec2(source.rect.zw);return size;}\n",
"float mote_find_lod(vec2 dx,vec2 dy,vec2 size){vec2 x=dx*size;vec2 y=dy*size;"
"return 0.5*log2(max(max(dot(x,x),dot(y,y)),1.0));}\n",
"vec2 mote_level_corner(mote_source source,float level){"
"vec2 blocks=ceil((source.rect.zw / vec2(source.page.z))- vec2(0.125));"
"float down=((blocks.y - float(int(blocks.y)>> max((int(level)- 1),0)))+ level)- 1.0;vec2 _0;"
"if(level > 0.0){_0=vec2(blocks.x,down)* source.page.z;}else{_0=vec2(0.0);}return source.rect.xy + _0;}\n",
"vec4 mote_read_level(mote_source source,vec2 at,float level){vec4 texel=vec4(1.0);"
"if(source.page.w == 0.0){texel=textureLod(mote_image0,at,level);}return texel;}\n",
"vec4 mote_read_texels(mote_source source,vec2 texels,vec2 side,float level){vec2 uv=texels / side;"
"bool _0;if(true){_0=(source.flags & 16384)!= 0;}else{_0=true;}bool paged=_0;if(paged){"
"uv=(mote_level_corner(source,level)+ texels)* source.page.xy;}return mote_read_level(source,uv,"
"paged ? 0.0 : level);}\n",
"vec4 mote_sample_levels(mote_source source,vec2 at,vec2 inside,vec2 dx,vec2 dy){"
"ivec2 size=mote_image_size(source);vec2 grid=source.grid.xy;float last=source.grid.z;"
"float lod=min(mote_find_lod(dx,dy,vec2(size)),last);bool _0;if(true){_0=!((source.flags & 16448)!= 0);"
"}else{_0=true;}bool whole=_0;float _1;if(whole){_1=lod;}else{_1=floor(lod);}float first=_1;"
"int count=(first < lod)? 2 : 1;vec4 sum=vec4(0.0);vec2 _2;for(int i=0;i < count;i++){"
"float level=first + float(i);float weight=1.0 - abs(lod - level);"
"vec2 side=vec2(max((size >> ivec2(int(level))),ivec2(1)));vec2 wanted=at*side;vec4 edges=vec4(0.0,0.0,"
"side);if(whole){_2=wanted;}else{_2=min(max(wanted,edges.xy + vec2(0.5)),edges.zw - vec2(0.5));"
"}vec2 texels=_2;sum +=(mote_read_texels(source,texels,side,level)* weight);}return sum;}\n",
"vec4 mote_texel_near(vec2 at,vec2 inside){vec2 dx=dFdx(at);vec2 dy=dFdy(at);"
"mote_source source=mote_own_source();return mote_premultiplied(mote_sample_levels(source,at,inside,dx,"
"dy));}\n",
"uniform vec4 mote_view_block[47];uniform vec4 mote_draw_block[15];uniform highp sampler2D mote_image0;"
"uniform highp sampler2D mote_image1;uniform highp sampler2D mote_image2;"
"uniform highp sampler2D mote_image3;\n",
"vec4 mote_read_level(mote_source source,vec2 at,float level){vec4 texel=vec4(1.0);"
"if(source.page.w == 0.0){texel=textureLod(mote_image0,at,level);}if(source.page.w == 1.0){"
"texel=textureLod(mote_image1,at,level);}if(source.page.w == 2.0){texel=textureLod(mote_image2,at,level);"
"}if(source.page.w == 3.0){texel=textureLod(mote_image3,at,level);}return texel;}\n",
"float mote_find_slot(float key){float slot=-1.0;for(int i=0;i < 3;i++){"
"slot += dot(vec4(equal(mote_draw_block[i*1 + 10],vec4(key))),vec4(1.0,2.0,3.0,4.0)+ vec4(float(4*i)));"
"}return slot;}\n",
"uniform vec4 mote_view_block[47];uniform vec4 mote_draw_block[15];uniform highp sampler2D mote_image0;"
"uniform highp sampler2D mote_image1;uniform highp sampler2D mote_image2;"
"uniform highp sampler2D mote_image3;uniform highp sampler2D mote_image4;"
"uniform highp sampler2D mote_image5;uniform highp sampler2D mote_image6;"
"uniform highp sampler2D mote_image7;uniform highp sampler2D mote_image8;"
"uniform highp sampler2D mote_image9;uniform highp sampler2D mote_image10;"
"uniform highp sampler2D mote_image11;\n",
"vec4 mote_read_host(mote_source source,vec2 at,vec2 dx,vec2 dy){vec4 texel=vec4(1.0);"
"if(source.page.w == 0.0){texel=textureGrad(mote_image0,at,dx,dy);}if(source.page.w == 1.0){"
"texel=textureGrad(mote_image1,at,dx,dy);}if(source.page.w == 2.0){texel=textureGrad(mote_image2,at,dx,"
"dy);}if(source.page.w == 3.0){texel=textureGrad(mote_image3,at,dx,dy);}if(source.page.w == 4.0){"
"texel=textureGrad(mote_image4,at,dx,dy);}if(source.page.w == 5.0){texel=textureGrad(mote_image5,at,dx,"
"dy);}if(source.page.w == 6.0){texel=textureGrad(mote_image6,at,dx,dy);}if(source.page.w == 7.0){"
"texel=textureGrad(mote_image7,at,dx,dy);}if(source.page.w == 8.0){texel=textureGrad(mote_image8,at,dx,"
"dy);}if(source.page.w == 9.0){texel=textureGrad(mote_image9,at,dx,dy);}if(source.page.w == 10.0){"
"texel=textureGrad(mote_image10,at,dx,dy);}if(source.page.w == 11.0){texel=textureGrad(mote_image11,at,"
"dx,dy);}return texel;}\n",
"vec4 mote_read_level(mote_source source,vec2 at,float level){vec4 texel=vec4(1.0);"
"if(source.page.w == 0.0){texel=textureLod(mote_image0,at,level);}if(source.page.w == 1.0){"
"texel=textureLod(mote_image1,at,level);}if(source.page.w == 2.0){texel=textureLod(mote_image2,at,level);"
"}if(source.page.w == 3.0){texel=textureLod(mote_image3,at,level);}if(source.page.w == 4.0){"
"texel=textureLod(mote_image4,at,level);}if(source.page.w == 5.0){texel=textureLod(mote_image5,at,level);"
"}if(source.page.w == 6.0){texel=textureLod(mote_image6,at,level);}if(source.page.w == 7.0){"
"texel=textureLod(mote_image7,at,level);}if(source.page.w == 8.0){texel=textureLod(mote_image8,at,level);"
"}if(source.page.w == 9.0){texel=textureLod(mote_image9,at,level);}if(source.page.w == 10.0){"
"texel=textureLod(mote_image10,at,level);}if(source.page.w == 11.0){texel=textureLod(mote_image11,at,"
"level);}return texel;}\n",
"vec4 mote_texel_near(vec2 at,vec2 inside){vec2 dx=dFdx(at);vec2 dy=dFdy(at);"
"mote_source source=mote_own_source();if((mote_flags & 8192)!= 0){"
"return mote_premultiplied(mote_read_host(source,at,dx,dy));"
"}return mote_premultiplied(mote_sample_levels(source,at,inside,dx,dy));}\n",
"layout(location=2)in uint in_style;layout(location=0)in vec4 in_position_size;"
"layout(location=1)in vec4 in_color;layout(location=3)in uvec2 in_pose;"
"layout(location=4)in vec3 in_right;layout(location=5)in vec3 in_up;layout(location=6)in vec4 in_uv;"
"layout(location=7)in vec3 in_tail_right;layout(location=8)in vec4 in_tail_color;flat out int mote_flags;"
"layout(location=9)in vec4 in_details;layout(location=10)in uvec2 in_lives_seed;flat out vec4 mote_cell;"
"out vec4 mote_extra;flat out vec4 mote_next;flat out vec4 mote_contour;flat out vec4 mote_particle;"
"out vec4 mote_tint;out vec3 mote_position;flat out vec3 mote_grid;out vec3 mote_image;Record record;"
"mote_packed_style style;\n",
"void pass_image(){mote_grid=vec3(style.grid,style.last_level);}\n",
"bool load_record(){record=Record(in_position_size.xyz,in_position_size.w,in_color,in_pose,in_right,"
"in_up,in_uv,in_tail_right,in_tail_color,vec4(0.0),vec2(0.0),0u);if((mote_flags & 32768)!= 0){"
"record.details=in_details;record.lives=vec2(float(in_lives_seed.x & 65535u),"
"float(in_lives_seed.x >> uint(16)))/ vec2(65535.0);record.seed=in_lives_seed.y;}return true;}\n",
"vec3 mote_normalize(vec3 v){return v*inversesqrt(max(dot(v,v),1.0e-30));}\n",
"vec3 mote_toward_eye(vec3 position){vec3 _0;if((int(mote_view_block[4].w)& 1)!= 0){"
"_0=-mote_view_block[5].xyz;}else{_0=mote_view_block[4].xyz - position;}return _0;}\n",
"vec3 normal_at(mat2x3 axes,vec3 offset){vec3 front=mote_normalize(cross(axes[0],axes[1]));if(dot(front,"
"mote_toward_eye(record.position))< 0.0){front=-front;"
"}vec3 outward=offset*(2.0 / max(length(axes[0] + axes[1]),1.0e-30));vec3 _0;if((mote_flags & 8)!= 0){"
"_0=(front + outward)* 0.707106769;}else{_0=front;}return _0;}\n",
"float mote_depth_of(vec3 position){return dot(position - mote_view_block[4].xyz,mote_view_block[5].xyz);"
"}\n",
"void pass_particle(vec4 cell,bool at_tail,vec3 center,float radius){mote_cell=cell;vec2 _0;if(at_tail){"
"_0=vec2(record.lives.y,record.details.w);}else{_0=vec2(record.lives.x,record.details.z);"
"}mote_extra=vec4(1.0,_0,0.0);"
"float next_weight=(style.blend_frames*float((record.pose.y >> uint(16))& 255u))/ 255.0;"
"mote_next=vec4(find_cell(record.pose.y & 65535u).xy - cell.xy,next_weight,style.soft);"
"mote_contour=vec4(style.contour,style.hole,style.contour_slopes);mote_particle=vec4(record.details.xy,"
"vec2(float(record.seed & 65535u),float(record.seed >> uint(16)))/ vec2(65536.0));}\n",
"vec3 mote_from_srgb(vec3 color){return mix(color / vec3(12.9200001),"
"pow((color + vec3(0.0549999997))/ vec3(1.05499995),vec3(2.4000001)),step(vec3(0.0404499993),color));}\n",
"vec3 mote_distant_light(vec3 normal){"
"return mote_view_block[11].xyz +(mote_view_block[12].xyz*(0.5 -(0.5*dot(normal,"
"mote_view_block[13].xyz))));}\n",
"vec3 vertex_light(vec3 normal){float lit=style.lit;if(lit <= 0.0){return vec3(1.0);}vec3 _0;"
"if((mote_flags & 32)!= 0){_0=-mote_view_block[5].xyz;}else{_0=normal;}return mix(vec3(1.0),"
"mote_distant_light(_0),vec3(lit));}\n",
"float fog_transmittance(vec3 position,float depth){float _0;if((int(mote_view_block[4].w)& 8)!= 0){"
"_0=depth;}else{_0=distance(position,mote_view_block[4].xyz);}float away=_0;"
"float inside=max(away - mote_view_block[11].w,0.0);float thickness=inside*mote_view_block[13].w;"
"int type=int(mote_view_block[10].w);if(type == 1){"
"return max(1.0 -(inside /(mote_view_block[12].w - mote_view_block[11].w)),0.0);}float _1;if(type == 2){"
"_1=-thickness;}else{_1=(-thickness)* thickness;}return exp(_1);}\n",
"vec4 shade_vertex(vec3 center,vec3 offset,vec3 normal,vec4 straight){vec3 position=center + offset;"
"vec4 color=straight;float depth=mote_depth_of(position);float shown=1.0;"
"if((int(mote_view_block[4].w)& 4)!= 0){vec3 _0=mote_from_srgb(color.xyz);color.x=_0.x;color.y=_0.y;"
"color.z=_0.z;}if(style.near_fade.y > 0.0){"
"color.w *= clamp((depth - style.near_fade.x)/ max(style.near_fade.y - style.near_fade.x,9.99999997e-07),"
"0.0,1.0);}vec4 _1=color;vec3 _2=_1.xyz*vertex_light(normal);color.x=_2.x;color.y=_2.y;color.z=_2.z;"
"if((mote_flags & 16)!= 0){shown=fog_transmittance(position,depth);}if((mote_flags & 2)!= 0){"
"color.w *= shown;shown=1.0;}mote_tint=vec4(color.xyz*((color.w*style.brightness)* shown),color.w);"
"float bias=style.depth_bias +(style.depth_bias_share*abs(depth));"
"bool perspective=!((int(mote_view_block[4].w)& 1)!= 0);float _3;if(depth > 0.0){_3=min(bias / depth,"
"0.5);}else{_3=0.0;}float share=_3;"
"vec3 biased=offset +(mote_toward_eye(position)*(perspective ? share : bias));"
"mote_position=center + biased;float _4;if(perspective){_4=share*depth;}else{_4=bias;}vec2 _5=vec2(shown,"
"_4);mote_extra.x=_5.x;mote_extra.w=_5.y;vec4 clip=(mat4(mote_view_block[0],mote_view_block[1],"
"mote_view_block[2],mote_view_block[3])* vec4(center,1.0))+(mat4(mote_view_block[0],mote_view_block[1],"
"mote_view_block[2],mote_view_block[3])* vec4(biased,0.0));vec4 _6;"
"if((style.depth_bias != 0.0)&& perspective){_6=clip / vec4(1.0 - share);}else{_6=clip;}return _6;}\n",
"bool place_vertex(){vec2 corner=vec2(float((gl_VertexID >> 1)& 1),float((~gl_VertexID)& 1));int _0;"
"if(false){_0=2;}else{_0=int(style.geometry);}int geometry=_0;vec4 _1;if(geometry >= 2){_1=record.uv;"
"}else{_1=vec4(0.0,0.0,1.0,1.0);}vec4 part=_1;vec3 center=record.position;"
"vec4 clip=mat4(mote_view_block[0],mote_view_block[1],mote_view_block[2],"
"mote_view_block[3])* vec4(center,1.0);vec4 cell=find_cell(record.pose.x >> uint(16));"
"mat2x3 axes=find_axes(geometry,clip.w);if((mote_flags & 128)!= 0){corner=trim_corner(corner,axes,part,"
"cell.zw,clip.w);}vec2 image=mix(part.xy,part.zw,corner);vec3 offset=axes*vec2(corner.x - 0.5,"
"0.5 - corner.y);vec4 color=record.color;float width=1.0;bool at_tail=false;bool shown=true;vec3 normal;"
"float radius;if(geometry == 3){at_tail=corner.y > 0.5;vec3 _2;if(at_tail){_2=record.tail_right;}else{"
"_2=record.right;}vec3 right=_2;vec3 along=record.position - record.up;vec3 _3;if(at_tail){_3=record.up;"
"}else{_3=center;}center=_3;vec4 _4;if(at_tail){_4=record.tail_color;}else{_4=color;}color=_4;"
"offset=right*(corner.x - 0.5);width=length(right);normal=mote_normalize(cross(right,along));"
"radius=length(along)+(0.5*max(length(record.right),length(record.tail_right)));}else{"
"normal=normal_at(axes,offset);radius=0.5*(length(axes[0])+ length(axes[1]));"
"float farthest=mote_depth_of(center)+ dot(abs(mote_view_block[5].xyz*axes),vec2(0.5));"
"bool _5=style.near_fade.y <= 0.0;bool _6;if(!_5){_6=farthest >= style.near_fade.x;}else{_6=_5;}shown=_6;"
"}mote_image=vec3(image.x*width,image.y,width);vec3 _7=record.position;pass_particle(cell,at_tail,_7,"
"radius);vec4 _8=shade_vertex(center,offset,normal,color);gl_Position=_8;return shown;}\n",
"struct MoteFragment{vec4 texel;vec4 color;vec2 uv;vec2 quad;vec3 position;float depth;float gap;"
"float time;float age;float life;float seed;float value;};\n",
"uniform vec4 mote_view_block[47];uniform vec4 mote_draw_block[15];uniform highp sampler2D mote_image0;"
"uniform highp sampler2D mote_scene_depth;\n",
"flat in int mote_flags;flat in vec3 mote_grid;flat in vec4 mote_contour;in vec4 mote_tint;"
"flat in vec4 mote_next;in vec3 mote_position;in vec3 mote_image;flat in vec4 mote_cell;"
"in vec4 mote_extra;flat in vec4 mote_particle;layout(location=0)out vec4 mote_result;\n",
"vec2 mote_depth_range(){return vec2(gl_DepthRange.near,gl_DepthRange.far);}\n",
"vec3 mote_ray(float depth){vec3 _0;if((int(mote_view_block[4].w)& 1)!= 0){_0=mote_view_block[5].xyz;"
"}else{_0=(mote_position - mote_view_block[4].xyz)/ vec3(depth);}return _0;}\n",
"float mote_gap(float depth){if(!((int(mote_view_block[4].w)& 16)!= 0)){"
"return 1000000015047466219876688855040.0;}float scene=texelFetch(mote_scene_depth,"
"ivec2(gl_FragCoord.xy),0).x;if((int(mote_view_block[4].w)& 64)!= 0){return scene - depth;"
"}vec2 range=mote_depth_range();scene=(scene - range.x)/(range.y - range.x);"
"if(!((int(mote_view_block[4].w)& 32)!= 0)){scene=(2.0*scene)- 1.0;}vec2 from=(mat4(mote_view_block[0],"
"mote_view_block[1],mote_view_block[2],mote_view_block[3])* vec4(mote_position,1.0)).zw;"
"vec2 along=(mat4(mote_view_block[0],mote_view_block[1],mote_view_block[2],"
"mote_view_block[3])* vec4(mote_ray(depth),0.0)).zw;"
"float farther=((int(mote_view_block[4].w)& 2)!= 0)?(-1.0): 1.0;"
"return(farther*((scene*from.y)- from.x))/ max(farther*(along.x -(scene*along.y)),9.99999968e-21);}\n",
"vec4 mote_lit_tint(float depth){vec4 tint=mote_tint;return tint;}\n",
"mote_source mote_own_source(){return mote_source(mote_flags,mote_grid,vec4(0.0),vec4(0.0));}\n",
"vec4 mote_premultiplied(vec4 texel){bool straight=(mote_flags & 512)!= 0;"
"bool _0=(int(mote_view_block[4].w)& 4)!= 0;bool _1;if(_0){_1=!((mote_flags & 4096)!= 0);}else{_1=_0;"
"}if(_1){vec3 _2;if(straight){_2=texel.xyz;}else{_2=texel.xyz / vec3(max(texel.w,9.99999997e-07));"
"}return vec4(mote_from_srgb(_2)* texel.w,texel.w);}float _3;if(straight){_3=texel.w;}else{_3=1.0;"
"}return vec4(texel.xyz*_3,texel.w);}\n",
"ivec2 mote_image_size(mote_source source){return textureSize(mote_image0,0);}\n",
"float mote_last_host_level(ivec2 size,ivec2 cells){ivec2 sides=size / cells;int _0;if(cells.x > 1){"
"_0=sides.x;}else{_0=0;}int _1;if(cells.y > 1){_1=sides.y;}else{_1=0;}int bits=(_0 | _1)| 32768;float _2;"
"if(all(equal((sides*cells),size))){_2=round(log2(float(bits &(-bits))));}else{_2=0.0;}return _2;}\n",
"vec4 mote_read_level(mote_source source,vec2 at,float level){vec4 texel=vec4(1.0);"
"texel=textureLod(mote_image0,at,level);return texel;}\n",
"vec4 mote_read_texels(mote_source source,vec2 texels,vec2 side,float level){vec2 uv=texels / side;"
"bool _0;if(false){_0=(source.flags & 16384)!= 0;}else{_0=false;}bool paged=_0;"
"return mote_read_level(source,uv,paged ? 0.0 : level);}\n",
"vec4 mote_sample_levels(mote_source source,vec2 at,vec2 inside,vec2 dx,vec2 dy){"
"ivec2 size=mote_image_size(source);vec2 grid=source.grid.xy;float last=source.grid.z;"
"if((source.flags & 8192)!= 0){last=mote_last_host_level(size,ivec2(grid));}vec2 cell=floor(inside*grid);"
"if(!((source.flags & 8192)!= 0)){cell=clamp(cell,vec2(0.0),grid - vec2(1.0));"
"}float lod=min(mote_find_lod(dx,dy,vec2(size)),last);bool _0;if(false){_0=!((source.flags & 16448)!= 0);"
"}else{_0=false;}bool whole=_0;float _1;if(whole){_1=lod;}else{_1=floor(lod);}float first=_1;"
"int count=(first < lod)? 2 : 1;vec4 sum=vec4(0.0);vec2 _2;for(int i=0;i < count;i++){"
"float level=first + float(i);float weight=1.0 - abs(lod - level);"
"vec2 side=vec2(max((size >> ivec2(int(level))),ivec2(1)));vec2 wanted=at*side;vec4 edges=vec4(cell,"
"cell + vec2(1.0));edges=floor(((((side.xyxy*2.0)* edges)+ grid.xyxy)- vec4(0.5))/(grid.xyxy*2.0));"
"if(whole){_2=wanted;}else{_2=min(max(wanted,edges.xy + vec2(0.5)),edges.zw - vec2(0.5));}vec2 texels=_2;"
"sum +=(mote_read_texels(source,texels,side,level)* weight);}return sum;}\n",
"float mote_coverage(float field,vec2 dx,vec2 dy){vec2 slopes=sqrt((dx*dx)+(dy*dy))* mote_contour.zw;"
"float rise=max(max(slopes.x,slopes.y),9.99999975e-05);vec2 ramps=min(vec2(rise),min(mote_contour.xy,"
"vec2(1.0)- mote_contour.xy)* 2.0);vec2 inside=clamp(((vec2(field)- mote_contour.xy)/ max(ramps,"
"vec2(9.99999975e-05)))+ vec2(0.5),vec2(0.0),vec2(1.0));if(mote_contour.y == 0.0){return inside.x;"
"}return max(inside.x - inside.y,0.0)/ max(1.0 -(mote_tint.w*inside.y),9.99999975e-05);}\n",
"vec4 mote_texel_in(vec2 at,vec2 inside,vec2 dx,vec2 dy){mote_source source=mote_own_source();bool _0;"
"if(true){_0=mote_contour.x > 0.0;}else{_0=true;}bool is_distance=_0;"
"float sharpen=is_distance ? 0.25 : 1.0;vec4 texel=vec4(0.0);bool by_level=true;"
"by_level=(mote_flags & 64)!= 0;texel=mote_premultiplied(texture(mote_image0,at,log2(sharpen)));"
"if(by_level){texel=vec4(0.0);int frames=(mote_next.z > 0.0)? 2 : 1;float _1;for(int i=0;i < frames;i++){"
"vec2 shift=mote_next.xy*float(i);vec4 frame=mote_sample_levels(source,at + shift,inside + shift,"
"dx*sharpen,dy*sharpen);if(i == 0){_1=1.0 - mote_next.z;}else{_1=mote_next.z;"
"}texel +=(mote_premultiplied(frame)* _1);}}if(is_distance){texel=vec4(mote_coverage(texel.w,dx,dy));"
"}return texel;}\n",
"vec4 mote_texel_near(vec2 at,vec2 inside){return mote_texel_in(at,inside,dFdx(at),dFdy(at));}\n",
"vec4 shade(MoteFragment fragment);\n",
"vec4 mote_find_color(){vec2 quad=mote_image.xy;if((mote_flags & 32)!= 0){"
"quad.x=clamp(quad.x / max(mote_image.z,1.0e-30),0.0,1.0);}vec2 uv=mote_cell.xy +(mote_cell.zw*quad);"
"float depth=mote_depth_of(mote_position);float gap=mote_gap(depth);float shown=mote_extra.x;"
"vec4 tint=mote_lit_tint(depth);vec4 particle=vec4(0.0);vec4 texel=mote_texel_near(uv,"
"mote_cell.xy +(mote_cell.zw*0.5));particle=mote_particle;MoteFragment param=MoteFragment(texel,tint,uv,"
"quad,mote_position,depth,gap,mote_view_block[14].y,particle.x,mote_extra.y,particle.z,particle.y);"
"vec4 color=shade(param);float _0=color.w;vec4 _1=color;"
"vec3 _2=_1.xyz +(mote_view_block[10].xyz*((1.0 - shown)* _0));color.x=_2.x;color.y=_2.y;color.z=_2.z;"
"if(mote_next.w > 0.0){color *= clamp(gap / mote_next.w,0.0,1.0);}float _3;if((mote_flags & 1)!= 0){"
"_3=0.0;}else{_3=color.w;}return vec4(color.xyz,_3);}\n",
"layout(location=2)in uint in_style;layout(location=0)in vec4 in_position_size;"
"layout(location=1)in vec4 in_color;layout(location=3)in uvec2 in_pose;"
"layout(location=4)in vec3 in_right;layout(location=5)in vec3 in_up;layout(location=6)in vec4 in_uv;"
"layout(location=7)in vec3 in_tail_right;layout(location=8)in vec4 in_tail_color;flat out int mote_flags;"
"layout(location=9)in vec4 in_details;layout(location=10)in uvec2 in_lives_seed;flat out vec4 mote_cell;"
"out vec4 mote_extra;flat out vec4 mote_next;flat out vec4 mote_contour;flat out vec4 mote_particle;"
"out vec4 mote_tint;out vec3 mote_position;flat out vec3 mote_grid;flat out vec4 mote_rect;"
"flat out vec4 mote_page;out vec3 mote_image;Record record;mote_packed_style style;\n",
"flat in int mote_flags;flat in vec3 mote_grid;flat in vec4 mote_rect;flat in vec4 mote_page;"
"flat in vec4 mote_contour;in vec4 mote_tint;flat in vec4 mote_next;in vec3 mote_position;"
"in vec3 mote_image;flat in vec4 mote_cell;in vec4 mote_extra;flat in vec4 mote_particle;"
"layout(location=0)out vec4 mote_result;\n",
"vec4 mote_sample_levels(mote_source source,vec2 at,vec2 inside,vec2 dx,vec2 dy){"
"ivec2 size=mote_image_size(source);vec2 grid=source.grid.xy;float last=source.grid.z;"
"vec2 cell=floor(inside*grid);if(!((source.flags & 8192)!= 0)){cell=clamp(cell,vec2(0.0),"
"grid - vec2(1.0));}float lod=min(mote_find_lod(dx,dy,vec2(size)),last);bool _0;if(true){"
"_0=!((source.flags & 16448)!= 0);}else{_0=true;}bool whole=_0;float _1;if(whole){_1=lod;}else{"
"_1=floor(lod);}float first=_1;int count=(first < lod)? 2 : 1;vec4 sum=vec4(0.0);vec2 _2;for(int i=0;"
"i < count;i++){float level=first + float(i);float weight=1.0 - abs(lod - level);"
"vec2 side=vec2(max((size >> ivec2(int(level))),ivec2(1)));vec2 wanted=at*side;vec4 edges=vec4(cell,"
"cell + vec2(1.0));edges=floor(((((side.xyxy*2.0)* edges)+ grid.xyxy)- vec4(0.5))/(grid.xyxy*2.0));"
"if(whole){_2=wanted;}else{_2=min(max(wanted,edges.xy + vec2(0.5)),edges.zw - vec2(0.5));}vec2 texels=_2;"
"sum +=(mote_read_texels(source,texels,side,level)* weight);}return sum;}\n",
"vec4 mote_texel_in(vec2 at,vec2 inside,vec2 dx,vec2 dy){mote_source source=mote_own_source();bool _0;"
"if(true){_0=mote_contour.x > 0.0;}else{_0=true;}bool is_distance=_0;"
"float sharpen=is_distance ? 0.25 : 1.0;vec4 texel=vec4(0.0);bool by_level=true;if(by_level){"
"texel=vec4(0.0);int frames=(mote_next.z > 0.0)? 2 : 1;float _1;for(int i=0;i < frames;i++){"
"vec2 shift=mote_next.xy*float(i);vec4 frame=mote_sample_levels(source,at + shift,inside + shift,"
"dx*sharpen,dy*sharpen);if(i == 0){_1=1.0 - mote_next.z;}else{_1=mote_next.z;"
"}texel +=(mote_premultiplied(frame)* _1);}}if(is_distance){texel=vec4(mote_coverage(texel.w,dx,dy));"
"}return texel;}\n",
"uniform vec4 mote_view_block[47];uniform vec4 mote_draw_block[15];uniform highp sampler2D mote_image0;"
"uniform highp sampler2D mote_image1;uniform highp sampler2D mote_image2;"
"uniform highp sampler2D mote_image3;uniform highp sampler2D mote_scene_depth;\n",
"uniform vec4 mote_view_block[47];uniform vec4 mote_draw_block[15];uniform highp sampler2D mote_image0;"
"uniform highp sampler2D mote_image1;uniform highp sampler2D mote_image2;"
"uniform highp sampler2D mote_image3;uniform highp sampler2D mote_image4;"
"uniform highp sampler2D mote_image5;uniform highp sampler2D mote_image6;"
"uniform highp sampler2D mote_image7;uniform highp sampler2D mote_image8;"
"uniform highp sampler2D mote_image9;uniform highp sampler2D mote_image10;"
"uniform highp sampler2D mote_image11;uniform highp sampler2D mote_scene_depth;\n",
"ivec2 mote_image_size(mote_source source){ivec2 size=ivec2(source.rect.zw);"
"if((source.flags & 8192)!= 0){if(source.page.w == 0.0){size=textureSize(mote_image0,0);"
"}if(source.page.w == 1.0){size=textureSize(mote_image1,0);}if(source.page.w == 2.0){"
"size=textureSize(mote_image2,0);}if(source.page.w == 3.0){size=textureSize(mote_image3,0);"
"}if(source.page.w == 4.0){size=textureSize(mote_image4,0);}if(source.page.w == 5.0){"
"size=textureSize(mote_image5,0);}if(source.page.w == 6.0){size=textureSize(mote_image6,0);"
"}if(source.page.w == 7.0){size=textureSize(mote_image7,0);}if(source.page.w == 8.0){"
"size=textureSize(mote_image8,0);}if(source.page.w == 9.0){size=textureSize(mote_image9,0);"
"}if(source.page.w == 10.0){size=textureSize(mote_image10,0);}if(source.page.w == 11.0){"
"size=textureSize(mote_image11,0);}}return size;}\n",
"vec4 mote_sample_levels(mote_source source,vec2 at,vec2 inside,vec2 dx,vec2 dy){"
"ivec2 size=mote_image_size(source);vec2 grid=source.grid.xy;float last=source.grid.z;"
"if((source.flags & 8192)!= 0){last=mote_last_host_level(size,ivec2(grid));}vec2 cell=floor(inside*grid);"
"if(!((source.flags & 8192)!= 0)){cell=clamp(cell,vec2(0.0),grid - vec2(1.0));"
"}float lod=min(mote_find_lod(dx,dy,vec2(size)),last);bool _0;if(true){_0=!((source.flags & 16448)!= 0);"
"}else{_0=true;}bool whole=_0;float _1;if(whole){_1=lod;}else{_1=floor(lod);}float first=_1;"
"int count=(first < lod)? 2 : 1;vec4 sum=vec4(0.0);vec2 _2;for(int i=0;i < count;i++){"
"float level=first + float(i);float weight=1.0 - abs(lod - level);"
"vec2 side=vec2(max((size >> ivec2(int(level))),ivec2(1)));vec2 wanted=at*side;vec4 edges=vec4(cell,"
"cell + vec2(1.0));edges=floor(((((side.xyxy*2.0)* edges)+ grid.xyxy)- vec4(0.5))/(grid.xyxy*2.0));"
"if(whole){_2=wanted;}else{_2=min(max(wanted,edges.xy + vec2(0.5)),edges.zw - vec2(0.5));}vec2 texels=_2;"
"sum +=(mote_read_texels(source,texels,side,level)* weight);}return sum;}\n",
"vec4 mote_texel_in(vec2 at,vec2 inside,vec2 dx,vec2 dy){mote_source source=mote_own_source();bool _0;"
"if(true){_0=mote_contour.x > 0.0;}else{_0=true;}bool is_distance=_0;"
"float sharpen=is_distance ? 0.25 : 1.0;vec4 texel=vec4(0.0);bool by_level=true;"
"by_level=(mote_flags & 8256)!= 8192;if(!by_level){texel=mote_premultiplied(mote_read_host(source,at,dx,"
"dy));}if(by_level){texel=vec4(0.0);int frames=(mote_next.z > 0.0)? 2 : 1;float _1;for(int i=0;"
"i < frames;i++){vec2 shift=mote_next.xy*float(i);vec4 frame=mote_sample_levels(source,at + shift,"
"inside + shift,dx*sharpen,dy*sharpen);if(i == 0){_1=1.0 - mote_next.z;}else{_1=mote_next.z;"
"}texel +=(mote_premultiplied(frame)* _1);}}if(is_distance){texel=vec4(mote_coverage(texel.w,dx,dy));"
"}return texel;}\n",
"void main(){vec4 color=mote_find_color();if(color.w < 0.5){discard;"
"}color=vec4(color.xyz / vec3(color.w),1.0);mote_result=color;}\n",
"out vec4 mote_view0;out vec4 mote_view1;out vec4 mote_view2;flat out vec3 mote_view_weights;"
"flat out vec4 mote_view_cells;flat out vec3 mote_model_x;flat out vec3 mote_model_y;"
"flat out vec3 mote_model_z;layout(location=2)in uint in_style;"
"layout(location=0)in vec4 in_position_size;layout(location=1)in vec4 in_color;"
"layout(location=3)in uvec2 in_pose;layout(location=4)in vec3 in_right;layout(location=5)in vec3 in_up;"
"layout(location=6)in vec4 in_uv;layout(location=7)in vec3 in_tail_right;"
"layout(location=8)in vec4 in_tail_color;flat out int mote_flags;layout(location=9)in vec4 in_details;"
"layout(location=10)in uvec2 in_lives_seed;flat out vec4 mote_cell;out vec4 mote_extra;"
"out vec4 mote_tint;out vec3 mote_position;out vec3 mote_image;Record record;mote_packed_style style;\n",
"mat3 view_axes(vec2 cell,float views){float x=cell.x - cell.y;float z=(cell.x + cell.y)-(views - 1.0);"
"vec3 front=normalize(vec3(x,((views - 1.0)- abs(x))- abs(z),z));vec3 _0;if((abs(x)+ abs(z))< 0.5){"
"_0=vec3(1.0,0.0,0.0);}else{_0=normalize(vec3(z,0.0,-x));}vec3 right=_0;return mat3(vec3(right),"
"vec3(cross(front,right)),vec3(front));}\n",
"vec3 direction_to_eye(mat3 model,vec3 center){mat3 cofactors=mat3(vec3(cross(model[1],model[2])),"
"vec3(cross(model[2],model[0])),vec3(cross(model[0],model[1])));"
"vec3 direction=(mote_normalize(mote_toward_eye(center))* cofactors)* sign(dot(model[0],cofactors[0]));"
"direction.y=max(direction.y,0.0);float sum=(abs(direction.x)+ direction.y)+ abs(direction.z);vec3 _0;"
"if(sum > 0.0){_0=direction / vec3(sum);}else{_0=vec3(0.0,0.0,1.0);}return _0;}\n",
"vec2 grid_position(vec3 direction,float views){return clamp((vec2(direction.z + direction.x,"
"direction.z - direction.x)* 0.5)+ vec2(0.5),vec2(0.0),vec2(1.0))*(views - 1.0);}\n",
"vec4 ray_in_view(vec2 cell,float views,vec3 point,vec3 direction){mat3 axes=view_axes(cell,views);"
"vec3 at=point*axes;vec3 along=direction*axes;vec2 slide=along.xy / vec2(max(along.z,0.0500000007));"
"return(vec4(at.xy -(slide*at.z),slide)* vec4(1.0,-1.0,1.0,-1.0))+ vec4(0.5,0.5,0.0,0.0);}\n",
"void choose_views(vec2 corner){float views=style.grid.x;uint number=record.pose.x >> uint(16);"
"mat3 nearest=view_axes(vec2(float(number % uint(views)),float(number / uint(views))),views);"
"mat3 model=mat3(vec3(record.right),vec3(record.up),vec3(record.tail_right))* transpose(nearest);"
"vec3 direction=direction_to_eye(model,record.position);vec3 point=nearest*vec3(corner.x - 0.5,"
"0.5 - corner.y,0.0);vec2 position=grid_position(direction,views);vec2 first=min(floor(position),"
"vec2(views - 2.0));vec2 past=position - first;bvec2 _0=bvec2(past.x > past.y);"
"vec2 second=first + vec2(_0.x ? vec2(1.0,0.0).x : vec2(0.0,1.0).x,_0.y ? vec2(1.0,0.0).y : vec2(0.0,"
"1.0).y);mote_view0=ray_in_view(first,views,point,direction);mote_view1=ray_in_view(second,views,point,"
"direction);mote_view2=ray_in_view(first + vec2(1.0),views,point,direction);"
"mote_view_weights=vec3(1.0 - max(past.x,past.y),abs(past.x - past.y),min(past.x,past.y));"
"mote_view_cells=vec4(first,second);mote_model_x=mote_normalize(model[0]);"
"mote_model_y=mote_normalize(model[1]);mote_model_z=mote_normalize(model[2]);}\n",
"void pass_particle(vec4 cell,bool at_tail,vec3 center,float radius){mote_cell=cell;vec2 _0;if(at_tail){"
"_0=vec2(record.lives.y,record.details.w);}else{_0=vec2(record.lives.x,record.details.z);"
"}mote_extra=vec4(1.0,_0,0.0);}\n",
"vec3 vertex_light(vec3 normal){return vec3(1.0);}\n",
"bool place_vertex(){vec2 corner=vec2(float((gl_VertexID >> 1)& 1),float((~gl_VertexID)& 1));"
"choose_views(corner);int _0;if(false){_0=2;}else{_0=int(style.geometry);}int geometry=_0;vec4 _1;"
"if(geometry >= 2){_1=record.uv;}else{_1=vec4(0.0,0.0,1.0,1.0);}vec4 part=_1;vec3 center=record.position;"
"vec4 clip=mat4(mote_view_block[0],mote_view_block[1],mote_view_block[2],"
"mote_view_block[3])* vec4(center,1.0);vec4 cell=find_cell(record.pose.x >> uint(16));"
"mat2x3 axes=find_axes(geometry,clip.w);if((mote_flags & 128)!= 0){corner=trim_corner(corner,axes,part,"
"cell.zw,clip.w);}vec2 image=mix(part.xy,part.zw,corner);vec3 offset=axes*vec2(corner.x - 0.5,"
"0.5 - corner.y);vec4 color=record.color;float width=1.0;bool at_tail=false;bool shown=true;vec3 normal;"
"float radius;if(geometry == 3){at_tail=corner.y > 0.5;vec3 _2;if(at_tail){_2=record.tail_right;}else{"
"_2=record.right;}vec3 right=_2;vec3 along=record.position - record.up;vec3 _3;if(at_tail){_3=record.up;"
"}else{_3=center;}center=_3;vec4 _4;if(at_tail){_4=record.tail_color;}else{_4=color;}color=_4;"
"offset=right*(corner.x - 0.5);width=length(right);normal=mote_normalize(cross(right,along));"
"radius=length(along)+(0.5*max(length(record.right),length(record.tail_right)));}else{"
"normal=normal_at(axes,offset);radius=0.5*(length(axes[0])+ length(axes[1]));"
"float farthest=mote_depth_of(center)+ dot(abs(mote_view_block[5].xyz*axes),vec2(0.5));"
"bool _5=style.near_fade.y <= 0.0;bool _6;if(!_5){_6=farthest >= style.near_fade.x;}else{_6=_5;}shown=_6;"
"}mote_image=vec3(image.x*width,image.y,width);vec3 _7=record.position;pass_particle(cell,at_tail,_7,"
"radius);vec4 _8=shade_vertex(center,offset,normal,color);gl_Position=_8;return shown;}\n",
"uniform vec4 mote_view_block[47];uniform vec4 mote_draw_block[15];uniform highp sampler2D mote_image0;"
"uniform highp sampler2D mote_image1;uniform highp sampler2D mote_scene_depth;\n",
"flat in int mote_flags;flat in vec4 mote_view_cells;in vec4 mote_view0;flat in vec3 mote_view_weights;"
"in vec4 mote_view1;in vec4 mote_view2;flat in vec3 mote_model_x;flat in vec3 mote_model_y;"
"flat in vec3 mote_model_z;in vec3 mote_position;in vec4 mote_tint;in vec3 mote_image;"
"flat in vec4 mote_cell;in vec4 mote_extra;layout(location=0)out vec4 mote_result;\n",
"vec2 mote_in_atlas(vec2 cell,vec2 position){vec2 inset=mote_draw_block[2].zw;"
"vec2 at=((cell + inset)+(clamp(position,vec2(0.0),"
"vec2(1.0))*(vec2(1.0)-(inset*2.0))))/ vec2(mote_draw_block[2].x);vec2 _0;if((mote_flags & 2048)!= 0){"
"_0=vec2(at.x,1.0 - at.y);}else{_0=at;}return _0;}\n",
"mote_source mote_own_source(){return mote_source(mote_flags,vec3(mote_draw_block[2].xy,"
"mote_draw_block[7].z),vec4(0.0),vec4(0.0));}\n",
"float mote_add_view(vec2 cell,vec4 ray,float wanted,inout vec4 texel,inout vec3 normal){"
"float views=mote_draw_block[2].x;vec2 dx=dFdx(ray.xy)/ vec2(views);vec2 dy=dFdy(ray.xy)/ vec2(views);"
"float pixel=max(max(length(dx),length(dy))* views,9.99999972e-10);float margin=min(pixel,0.5);"
"float lod=mote_find_lod(dx,dy,vec2(textureSize(mote_image1,0))*(margin / pixel));"
"vec4 surface=vec4(0.75);vec2 position=vec2(0.0);float depth=0.0;for(int i=0;i < 3;i++){"
"depth=(2.0*surface.w)- 1.5;position=ray.xy +(ray.zw*depth);surface=textureLod(mote_image1,"
"mote_in_atlas(cell,clamp(position,vec2(margin),vec2(1.0 - margin))),lod);"
"}float weight=wanted /(1.0 +((200.0*length(ray.zw))* abs(((2.0*surface.w)- 1.5)- depth)));"
"vec4 seen=mote_sample_levels(mote_own_source(),mote_in_atlas(cell,position),mote_in_atlas(cell,"
"vec2(0.5)),dx,dy);seen=mote_premultiplied(seen)* weight;texel += seen;float _0;"
"if((mote_flags & 1024)!= 0){_0=1.0;}else{_0=max(surface.w,0.00999999978);"
"}normal +=(((surface.xyz / vec3(_0))- vec3(0.5))* seen.w);return weight;}\n",
"vec3 mote_light_at(vec3 position,vec3 normal,int lights){vec3 sum=mote_distant_light(normal);"
"for(int i=0;(lights >> i)!= 0;i++){if(((lights >> i)& 1)== 0){continue;"
"}vec3 to_light=mote_view_block[i*2 + 15].xyz - position;float radius=mote_view_block[i*2 + 15].w;"
"float falloff=max(1.0 -(dot(to_light,to_light)/ max(radius*radius,1.0e-30)),0.0);"
"float facing=0.5 +(0.5*dot(normal,mote_normalize(to_light)));"
"sum +=(mote_view_block[i*2 + 16].xyz*((falloff*falloff)* facing));}return sum;}\n",
"vec4 mote_blend_views(inout vec4 tint){vec4 texel=vec4(0.0);vec3 normal=vec3(0.0);vec4 param=texel;"
"vec3 param_1=normal;float _0=mote_add_view(mote_view_cells.xy,mote_view0,mote_view_weights.x,param,"
"param_1);texel=param;normal=param_1;float sum=_0;vec4 param_2=texel;vec3 param_3=normal;"
"float _1=mote_add_view(mote_view_cells.zw,mote_view1,mote_view_weights.y,param_2,param_3);texel=param_2;"
"normal=param_3;sum += _1;vec4 param_4=texel;vec3 param_5=normal;"
"float _2=mote_add_view(mote_view_cells.xy + vec2(1.0),mote_view2,mote_view_weights.z,param_4,param_5);"
"texel=param_4;normal=param_5;sum += _2;normal=mote_normalize(mat3(vec3(mote_model_x),vec3(mote_model_y),"
"vec3(mote_model_z))* normal);int lights=(1 << int(mote_view_block[7].w))- 1;vec4 _3=tint;"
"vec3 _4=_3.xyz*mix(vec3(1.0),mote_light_at(mote_position,normal,lights),vec3(mote_draw_block[3].y));"
"tint.x=_4.x;tint.y=_4.y;tint.z=_4.z;return texel / vec4(sum);}\n",
"vec4 mote_texel_near(vec2 at,vec2 inside){"
"return mote_premultiplied(mote_sample_levels(mote_own_source(),at,inside,dFdx(at),dFdy(at)));}\n",
"vec4 mote_find_color(){vec2 quad=mote_image.xy;if((mote_flags & 32)!= 0){"
"quad.x=clamp(quad.x / max(mote_image.z,1.0e-30),0.0,1.0);}vec2 uv=mote_cell.xy +(mote_cell.zw*quad);"
"float depth=mote_depth_of(mote_position);float gap=mote_gap(depth);float shown=mote_extra.x;"
"vec4 tint=mote_lit_tint(depth);vec4 particle=vec4(0.0);vec4 param=tint;vec4 _0=mote_blend_views(param);"
"tint=param;vec4 texel=_0;MoteFragment param_1=MoteFragment(texel,tint,uv,quad,mote_position,depth,gap,"
"mote_view_block[14].y,particle.x,mote_extra.y,particle.z,particle.y);vec4 color=shade(param_1);"
"float _1=color.w;vec4 _2=color;vec3 _3=_2.xyz +(mote_view_block[10].xyz*((1.0 - shown)* _1));"
"color.x=_3.x;color.y=_3.y;color.z=_3.z;float _4;if((mote_flags & 1)!= 0){_4=0.0;}else{_4=color.w;"
"}return vec4(color.xyz,_4);}\n",
"struct mote_field_uniforms{vec3 origin;float size_scale;vec3 axis_x;float planes;vec3 axis_y;"
"float turning;vec3 axis_z;float handedness;vec3 right;float is_cap;vec3 up;float edge_fade;vec3 viewer;"
"float phase;vec3 lean;float cap_height;vec4 tint;float thin_from;float range;float fade;"
"float near_limit;vec2 pivot;float plane_step;float unused;};\n",
"uniform vec4 mote_view_block[47];uniform vec4 mote_draw_block[15];uniform vec4 mote_source_block[11];"
"uniform highp usampler2D mote_table;\n",
"layout(location=0)in uint in_page;flat out float mote_presence;flat out int mote_flags;"
"flat out vec4 mote_cell;out vec4 mote_extra;flat out vec4 mote_next;flat out vec4 mote_contour;"
"out vec4 mote_tint;out vec3 mote_position;flat out vec3 mote_grid;out vec3 mote_image;Record record;"
"mote_packed_style style;\n",
"void load_style(){mote_packed_style _0=mote_packed_style(mote_draw_block[0].xyz,mote_draw_block[0].w,"
"mote_draw_block[1].xy,mote_draw_block[1].z,mote_draw_block[1].w,mote_draw_block[2].xy,"
"mote_draw_block[2].zw,mote_draw_block[3].x,mote_draw_block[3].y,mote_draw_block[3].z,"
"mote_draw_block[3].w,mote_draw_block[4].xy,mote_draw_block[4].z,mote_draw_block[4].w,"
"mote_draw_block[5].x,mote_draw_block[5].y,mote_draw_block[5].zw,mote_draw_block[6],"
"mote_draw_block[7].xy,mote_draw_block[7].z,mote_draw_block[7].w,mote_draw_block[8].xy,"
"mote_draw_block[8].zw,mote_draw_block[9].xy,mote_draw_block[9].zw);style.point_scale=_0.point_scale;"
"style.geometry=_0.geometry;style.point_limits=_0.point_limits;style.texture_key=_0.texture_key;"
"style.flags=_0.flags;style.grid=_0.grid;style.inset=_0.inset;style.brightness=_0.brightness;"
"style.lit=_0.lit;style.soft=_0.soft;style.blend_frames=_0.blend_frames;style.near_fade=_0.near_fade;"
"style.depth_bias=_0.depth_bias;style.depth_bias_share=_0.depth_bias_share;style.contour=_0.contour;"
"style.hole=_0.hole;style.contour_slopes=_0.contour_slopes;style.alpha_bounds=_0.alpha_bounds;"
"style.cell_texels=_0.cell_texels;style.last_level=_0.last_level;style.block_side=_0.block_side;"
"style.page_corner=_0.page_corner;style.image_size=_0.image_size;style.page_texel=_0.page_texel;"
"style.shading=_0.shading;}\n",
"uint mix_bits(uint value){uint bits=(value ^(value >> uint(16)))* 2146121005u;"
"bits=(bits ^(bits >> uint(15)))* 2221713035u;return bits ^(bits >> uint(16));}\n",
"vec2 from_half_floats(uint both){uvec2 halves=uvec2(both & 65535u,both >> uint(16));"
"return uintBitsToFloat((halves + uvec2(114688u))<< uvec2(ivec2(13)))* vec2(notEqual(halves,uvec2(0u)));}\n",
"vec3 turned(vec3 right,vec3 up,float turns){return(right*cos(turns*6.28318548))+(cross(up,"
"right)* sin(turns*6.28318548));}\n",
"vec3 first_plane(vec3 position,float yaw){int turning=int(mote_source_block[2].w);if(turning == 0){"
"return turned(mote_source_block[4].xyz,mote_source_block[5].xyz,yaw);"
"}vec3 across=cross(mote_normalize(position - mote_source_block[6].xyz),mote_source_block[5].xyz);"
"bool _0=turning != 1;bool _1;if(_0){_1=length(across)> 9.99999975e-05;}else{_1=_0;}bool to_eye=_1;"
"vec3 _2;if(to_eye){_2=mote_normalize(across)* mote_source_block[3].w;}else{_2=mote_source_block[4].xyz;"
"}return _2;}\n",
"bool load_record(){int quad=gl_VertexID >> 2;int member=int((float(quad)+ 0.5)/ mote_source_block[1].w);"
"int plane=quad -(member*int(mote_source_block[1].w));uint page=in_page / 32u;uint last=in_page % 32u;"
"uint columns=uint(textureSize(mote_table,0).x / 48);ivec2 at=ivec2(int((page % columns)* 48u),"
"int(page / columns));uvec4 head=texelFetch(mote_table,at + ivec2(member,0),0);"
"uvec4 tails=texelFetch(mote_table,at + ivec2(32 +(member >> 1),0),0);uvec2 _0;if((member & 1)== 0){"
"_0=tails.xy;}else{_0=tails.zw;}uvec2 tail=_0;"
"uint hash=mix_bits(head.x ^ mix_bits(head.y ^ mix_bits(head.z ^ 2654435769u)));"
"vec3 local=uintBitsToFloat(head.xyz);vec3 up=mote_source_block[5].xyz;"
"vec3 position=mote_source_block[0].xyz +(mat3(vec3(mote_source_block[1].xyz),"
"vec3(mote_source_block[2].xyz),vec3(mote_source_block[3].xyz))* local);"
"vec2 size=from_half_floats(head.w)* mote_source_block[0].w;"
"float end=mote_source_block[9].x +((mote_source_block[9].y - mote_source_block[9].x)*(float(hash >> uint(8))/ 16777216.0));"
"float away=distance(position,mote_source_block[6].xyz);float _1;if(away < mote_source_block[9].w){"
"_1=0.0;}else{_1=clamp((end - away)/ max(mote_source_block[9].z,9.99999997e-07),0.0,1.0);"
"}float presence=_1;float gust=(mote_source_block[6].w - dot(local,vec3(0.0430000015,0.0309999995,"
"0.0309999995)))+(float(hash & 255u)/ 1024.0);vec3 first=first_plane(position,"
"float(tail.y & 65535u)/ 65536.0);if((int(mote_source_block[2].w)== 3)&&(away > 0.0)){up=cross(first,"
"position - mote_source_block[6].xyz)*(mote_source_block[3].w / away);"
"}vec3 rise=(up +(mote_source_block[7].xyz*(0.600000024 +(0.400000006*sin(fract(gust)* 6.28318548)))))* size.y;"
"vec3 foot=position -(up*(mote_source_block[10].y*size.y));float _2;if(mote_source_block[10].z > 0.0){"
"_2=0.5*mote_source_block[3].w;}else{_2=0.5;}float half_turn=_2;vec3 right=turned(first,up,"
"(half_turn*float(plane))/ mote_source_block[1].w);bool cap=mote_source_block[4].w > 0.0;"
"record.right=right*size.x;vec3 _3;if(cap){_3=cross(up,record.right)* mote_source_block[3].w;}else{"
"_3=rise;}record.up=_3;vec3 _4;if(cap){_4=rise*mote_source_block[7].w;}else{"
"_4=(rise*0.5)+(record.right*(0.5 - mote_source_block[10].x));}record.position=foot + _4;vec3 _5;if(cap){"
"_5=up;}else{_5=cross(right,up);}float facing=abs(dot(_5,"
"mote_normalize(mote_toward_eye(record.position))));if(mote_source_block[5].w > 0.0){"
"presence *= clamp((facing /(cap ? 0.25 : 0.100000001))- 0.5,0.0,1.0);"
"}record.color=min((vec4((uvec4(tail.x)>> uvec4(0u,8u,16u,"
"24u))& uvec4(255u))/ vec4(255.0))* mote_source_block[8],vec4(1.0));"
"uint cell=(tail.y >> uint(18))+(uint(plane)* uint(mote_source_block[10].z));"
"uint mirror=(tail.y >> uint(16))& 3u;record.pose=uvec2(cell << uint(16),cell |(mirror << uint(24)));"
"mote_presence=presence;return(uint(member)<= last)&&(presence > 0.0);}\n",
"void pass_particle(vec4 cell,bool at_tail,vec3 center,float radius){mote_cell=cell;vec2 _0;if(at_tail){"
"_0=vec2(record.lives.y,record.details.w);}else{_0=vec2(record.lives.x,record.details.z);"
"}mote_extra=vec4(1.0,_0,0.0);"
"float next_weight=(style.blend_frames*float((record.pose.y >> uint(16))& 255u))/ 255.0;"
"mote_next=vec4(find_cell(record.pose.y & 65535u).xy - cell.xy,next_weight,style.soft);"
"mote_contour=vec4(style.contour,style.hole,style.contour_slopes);}\n",
"bool place_vertex(){vec2 corner=vec2(float((gl_VertexID >> 1)& 1),float((~gl_VertexID)& 1));int _0;"
"if(true){_0=2;}else{_0=int(style.geometry);}int geometry=_0;vec4 _1;if(geometry >= 2){_1=record.uv;"
"}else{_1=vec4(0.0,0.0,1.0,1.0);}vec4 part=_1;vec3 center=record.position;"
"vec4 clip=mat4(mote_view_block[0],mote_view_block[1],mote_view_block[2],"
"mote_view_block[3])* vec4(center,1.0);vec4 cell=find_cell(record.pose.x >> uint(16));"
"mat2x3 axes=find_axes(geometry,clip.w);if((mote_flags & 128)!= 0){corner=trim_corner(corner,axes,part,"
"cell.zw,clip.w);}vec2 image=mix(part.xy,part.zw,corner);vec3 offset=axes*vec2(corner.x - 0.5,"
"0.5 - corner.y);vec4 color=record.color;float width=1.0;bool at_tail=false;bool shown=true;vec3 normal;"
"float radius;if(geometry == 3){at_tail=corner.y > 0.5;vec3 _2;if(at_tail){_2=record.tail_right;}else{"
"_2=record.right;}vec3 right=_2;vec3 along=record.position - record.up;vec3 _3;if(at_tail){_3=record.up;"
"}else{_3=center;}center=_3;vec4 _4;if(at_tail){_4=record.tail_color;}else{_4=color;}color=_4;"
"offset=right*(corner.x - 0.5);width=length(right);normal=mote_normalize(cross(right,along));"
"radius=length(along)+(0.5*max(length(record.right),length(record.tail_right)));}else{"
"normal=normal_at(axes,offset);radius=0.5*(length(axes[0])+ length(axes[1]));"
"float farthest=mote_depth_of(center)+ dot(abs(mote_view_block[5].xyz*axes),vec2(0.5));"
"bool _5=style.near_fade.y <= 0.0;bool _6;if(!_5){_6=farthest >= style.near_fade.x;}else{_6=_5;}shown=_6;"
"}mote_image=vec3(image.x*width,image.y,width);vec3 _7=record.position;pass_particle(cell,at_tail,_7,"
"radius);vec4 _8=shade_vertex(center,offset,normal,color);gl_Position=_8;return shown;}\n",
"flat in int mote_flags;flat in vec3 mote_grid;flat in vec4 mote_contour;in vec4 mote_tint;"
"flat in vec4 mote_next;in vec3 mote_position;in vec3 mote_image;flat in vec4 mote_cell;"
"in vec4 mote_extra;flat in float mote_presence;layout(location=0)out vec4 mote_result;\n",
"vec4 mote_texel_in(vec2 at,vec2 inside,vec2 dx,vec2 dy){mote_source source=mote_own_source();bool _0;"
"if(false){_0=mote_contour.x > 0.0;}else{_0=false;}bool is_distance=_0;"
"float sharpen=is_distance ? 0.25 : 1.0;vec4 texel=vec4(0.0);bool by_level=true;"
"by_level=(mote_flags & 64)!= 0;texel=mote_premultiplied(texture(mote_image0,at));if(by_level){"
"texel=vec4(0.0);int frames=(mote_next.z > 0.0)? 2 : 1;float _1;for(int i=0;i < frames;i++){"
"vec2 shift=mote_next.xy*float(i);vec4 frame=mote_sample_levels(source,at + shift,inside + shift,"
"dx*sharpen,dy*sharpen);if(i == 0){_1=1.0 - mote_next.z;}else{_1=mote_next.z;"
"}texel +=(mote_premultiplied(frame)* _1);}}if(is_distance){texel=vec4(mote_coverage(texel.w,dx,dy));"
"}return texel;}\n",
"vec4 mote_find_color(){vec2 quad=mote_image.xy;if((mote_flags & 32)!= 0){"
"quad.x=clamp(quad.x / max(mote_image.z,1.0e-30),0.0,1.0);}vec2 uv=mote_cell.xy +(mote_cell.zw*quad);"
"float depth=mote_depth_of(mote_position);float gap=mote_gap(depth);float shown=mote_extra.x;"
"vec4 tint=mote_lit_tint(depth);vec4 particle=vec4(0.0);vec4 texel=mote_texel_near(uv,"
"mote_cell.xy +(mote_cell.zw*0.5));MoteFragment param=MoteFragment(texel,tint,uv,quad,mote_position,"
"depth,gap,mote_view_block[14].y,particle.x,mote_extra.y,particle.z,particle.y);vec4 color=shade(param);"
"float _0=color.w;vec4 _1=color;vec3 _2=_1.xyz +(mote_view_block[10].xyz*((1.0 - shown)* _0));"
"color.x=_2.x;color.y=_2.y;color.z=_2.z;if(mote_next.w > 0.0){color *= clamp(gap / mote_next.w,0.0,1.0);"
"}float _3;if((mote_flags & 1)!= 0){_3=0.0;}else{_3=color.w;}return vec4(color.xyz,_3);}\n",
"vec4 mote_cut_member(vec4 color){float _noise=fract(52.9829178*fract(dot(gl_FragCoord.xy,"
"vec2(0.0671105608,0.00583714992))));float edge=clamp(((color.w - 0.5)/ max(fwidth(color.w),"
"9.99999975e-05))+ 0.5,0.0,1.0);float covered=floor((edge*mote_view_block[6].w)+ 0.5)* mote_presence;"
"float _0;if(mote_view_block[6].w > 1.0){_0=ceil(covered - _noise)/ mote_view_block[6].w;}else{"
"bool _1=color.w >= 0.5;bool _2;if(_1){_2=mote_presence > _noise;}else{_2=_1;}_0=float(_2);}covered=_0;"
"bool _3=covered <= 0.0;bool _4;if(!_3){_4=color.w <= 0.0;}else{_4=_3;}if(_4){discard;"
"}return vec4(color.xyz / vec3(color.w),covered);}\n",
"void main(){vec4 color=mote_find_color();vec4 _0=mote_cut_member(color);color=_0;mote_result=color;}\n",
"out vec4 mote_view0;out vec4 mote_view1;out vec4 mote_view2;flat out vec3 mote_view_weights;"
"flat out vec4 mote_view_cells;flat out vec3 mote_model_x;flat out vec3 mote_model_y;"
"flat out vec3 mote_model_z;layout(location=0)in uint in_page;flat out float mote_presence;"
"flat out int mote_flags;flat out vec4 mote_cell;out vec4 mote_extra;out vec4 mote_tint;"
"out vec3 mote_position;out vec3 mote_image;Record record;mote_packed_style style;\n",
"void make_impostor(vec3 position,mat3 model){float views=style.grid.x;"
"record.position=position +(model*vec3(vec2(0.5)- mote_source_block[10].xy,0.0));"
"vec2 cell=floor(grid_position(direction_to_eye(model,record.position),views)+ vec2(0.5));"
"mat3 axes=model*view_axes(cell,views);record.right=axes[0];record.up=axes[1];record.tail_right=axes[2];"
"record.pose=uvec2(uint((cell.y*views)+ cell.x)<< uint(16),0u);}\n",
"bool load_record(){int quad=gl_VertexID >> 2;int member=int((float(quad)+ 0.5)/ mote_source_block[1].w);"
"int plane=quad -(member*int(mote_source_block[1].w));uint page=in_page / 32u;uint last=in_page % 32u;"
"uint columns=uint(textureSize(mote_table,0).x / 48);ivec2 at=ivec2(int((page % columns)* 48u),"
"int(page / columns));uvec4 head=texelFetch(mote_table,at + ivec2(member,0),0);"
"uvec4 tails=texelFetch(mote_table,at + ivec2(32 +(member >> 1),0),0);uvec2 _0;if((member & 1)== 0){"
"_0=tails.xy;}else{_0=tails.zw;}uvec2 tail=_0;"
"uint hash=mix_bits(head.x ^ mix_bits(head.y ^ mix_bits(head.z ^ 2654435769u)));"
"vec3 local=uintBitsToFloat(head.xyz);vec3 up=mote_source_block[5].xyz;"
"vec3 position=mote_source_block[0].xyz +(mat3(vec3(mote_source_block[1].xyz),"
"vec3(mote_source_block[2].xyz),vec3(mote_source_block[3].xyz))* local);"
"vec2 size=from_half_floats(head.w)* mote_source_block[0].w;"
"float end=mote_source_block[9].x +((mote_source_block[9].y - mote_source_block[9].x)*(float(hash >> uint(8))/ 16777216.0));"
"float away=distance(position,mote_source_block[6].xyz);float _1;if(away < mote_source_block[9].w){"
"_1=0.0;}else{_1=clamp((end - away)/ max(mote_source_block[9].z,9.99999997e-07),0.0,1.0);"
"}float presence=_1;float gust=(mote_source_block[6].w - dot(local,vec3(0.0430000015,0.0309999995,"
"0.0309999995)))+(float(hash & 255u)/ 1024.0);vec3 first=first_plane(position,"
"float(tail.y & 65535u)/ 65536.0);if((int(mote_source_block[2].w)== 3)&&(away > 0.0)){up=cross(first,"
"position - mote_source_block[6].xyz)*(mote_source_block[3].w / away);"
"}vec3 rise=(up +(mote_source_block[7].xyz*(0.600000024 +(0.400000006*sin(fract(gust)* 6.28318548)))))* size.y;"
"vec3 foot=position -(up*(mote_source_block[10].y*size.y));float _2;if(mote_source_block[10].z > 0.0){"
"_2=0.5*mote_source_block[3].w;}else{_2=0.5;}float half_turn=_2;vec3 right=turned(first,up,"
"(half_turn*float(plane))/ mote_source_block[1].w);bool cap=mote_source_block[4].w > 0.0;"
"record.right=right*size.x;vec3 _3;if(cap){_3=cross(up,record.right)* mote_source_block[3].w;}else{"
"_3=rise;}record.up=_3;vec3 _4;if(cap){_4=rise*mote_source_block[7].w;}else{"
"_4=(rise*0.5)+(record.right*(0.5 - mote_source_block[10].x));}record.position=foot + _4;vec3 _5;if(cap){"
"_5=up;}else{_5=cross(right,up);}float facing=abs(dot(_5,"
"mote_normalize(mote_toward_eye(record.position))));if(mote_source_block[5].w > 0.0){"
"presence *= clamp((facing /(cap ? 0.25 : 0.100000001))- 0.5,0.0,1.0);"
"}record.color=min((vec4((uvec4(tail.x)>> uvec4(0u,8u,16u,"
"24u))& uvec4(255u))/ vec4(255.0))* mote_source_block[8],vec4(1.0));"
"uint cell=(tail.y >> uint(18))+(uint(plane)* uint(mote_source_block[10].z));"
"uint mirror=(tail.y >> uint(16))& 3u;record.pose=uvec2(cell << uint(16),cell |(mirror << uint(24)));"
"vec3 front=cross(record.right,up)* mote_source_block[3].w;vec3 _6;if((mirror & 1u)== 0u){"
"_6=record.right;}else{_6=-record.right;}make_impostor(position,mat3(vec3(_6),vec3(rise),vec3(front)));"
"mote_presence=presence;return(uint(member)<= last)&&(presence > 0.0);}\n",
"bool place_vertex(){vec2 corner=vec2(float((gl_VertexID >> 1)& 1),float((~gl_VertexID)& 1));"
"choose_views(corner);int _0;if(true){_0=2;}else{_0=int(style.geometry);}int geometry=_0;vec4 _1;"
"if(geometry >= 2){_1=record.uv;}else{_1=vec4(0.0,0.0,1.0,1.0);}vec4 part=_1;vec3 center=record.position;"
"vec4 clip=mat4(mote_view_block[0],mote_view_block[1],mote_view_block[2],"
"mote_view_block[3])* vec4(center,1.0);vec4 cell=find_cell(record.pose.x >> uint(16));"
"mat2x3 axes=find_axes(geometry,clip.w);if((mote_flags & 128)!= 0){corner=trim_corner(corner,axes,part,"
"cell.zw,clip.w);}vec2 image=mix(part.xy,part.zw,corner);vec3 offset=axes*vec2(corner.x - 0.5,"
"0.5 - corner.y);vec4 color=record.color;float width=1.0;bool at_tail=false;bool shown=true;vec3 normal;"
"float radius;if(geometry == 3){at_tail=corner.y > 0.5;vec3 _2;if(at_tail){_2=record.tail_right;}else{"
"_2=record.right;}vec3 right=_2;vec3 along=record.position - record.up;vec3 _3;if(at_tail){_3=record.up;"
"}else{_3=center;}center=_3;vec4 _4;if(at_tail){_4=record.tail_color;}else{_4=color;}color=_4;"
"offset=right*(corner.x - 0.5);width=length(right);normal=mote_normalize(cross(right,along));"
"radius=length(along)+(0.5*max(length(record.right),length(record.tail_right)));}else{"
"normal=normal_at(axes,offset);radius=0.5*(length(axes[0])+ length(axes[1]));"
"float farthest=mote_depth_of(center)+ dot(abs(mote_view_block[5].xyz*axes),vec2(0.5));"
"bool _5=style.near_fade.y <= 0.0;bool _6;if(!_5){_6=farthest >= style.near_fade.x;}else{_6=_5;}shown=_6;"
"}mote_image=vec3(image.x*width,image.y,width);vec3 _7=record.position;pass_particle(cell,at_tail,_7,"
"radius);vec4 _8=shade_vertex(center,offset,normal,color);gl_Position=_8;return shown;}\n",
"flat in int mote_flags;flat in vec4 mote_view_cells;in vec4 mote_view0;flat in vec3 mote_view_weights;"
"in vec4 mote_view1;in vec4 mote_view2;flat in vec3 mote_model_x;flat in vec3 mote_model_y;"
"flat in vec3 mote_model_z;in vec3 mote_position;in vec4 mote_tint;in vec3 mote_image;"
"flat in vec4 mote_cell;in vec4 mote_extra;flat in float mote_presence;"
"layout(location=0)out vec4 mote_result;\n",
"struct mote_swarm_params{vec3 origin;float scale;vec4 orientation;vec3 box_origin;float outside;"
"vec4 box_orientation;vec3 box_low;float drag;vec3 box_high;float stretch;vec3 acceleration;"
"float size_scale;vec3 shape_x;float shape;vec3 shape_y;float surface;vec3 shape_z;float radius;"
"vec3 shape_from;float hole;vec3 shape_to;float shape_length;vec2 arc;vec2 thickness;vec3 velocity_min;"
"float cone_depth;vec3 velocity_max;float fans;vec3 cone_x;float spread;vec3 cone_y;float ends_size;"
"vec3 cone_z;float ends_rotation;vec2 speed;vec2 radial;vec2 size;vec2 growth;vec2 width;vec2 height;"
"vec2 rotation;vec2 spin;vec4 color_min;vec4 color_max;vec4 fade_min;vec4 fade_max;vec4 tint;"
"vec2 size_ramp;vec2 width_ramp;vec2 height_ramp;vec2 red_ramp;vec2 green_ramp;vec2 blue_ramp;"
"vec2 alpha_ramp;vec2 batches;vec3 right;float facing;vec3 up;float handedness;vec3 viewer;"
"float perspective;vec2 pivot;vec2 depths;float plane;float yaw;float roll;float cap_height;"
"float first_frame;float frames;float frames_a_second;float frames_a_life;float frames_wrap;"
"float frames_blend;vec2 mirror;vec2 key;float random_start;float ends_color;};\n",
"uniform vec4 mote_view_block[47];uniform vec4 mote_draw_block[15];uniform vec4 mote_source_block[39];"
"uniform highp usampler2D mote_table;\n",
"flat out int mote_flags;out vec2 mote_uv;flat out vec4 mote_tint;Record record;mote_packed_style style;"
"uint seed;uint periods;float age;float recent;float lifetime;\n",
"uvec4 table_words(int row){return texelFetch(mote_table,ivec2(row % 1024,row / 1024),0);}\n",
"int find_batch(int index){int first=int(mote_source_block[30].z);"
"int count=(int(mote_source_block[30].w)- first)/ 8;while(count > 1){int skipped=count >> 1;"
"int middle=first +(skipped*8);first=(int(table_words(middle).x)<= index)? middle : first;"
"count -= skipped;}return first;}\n",
"vec4 table_row(int row){return uintBitsToFloat(table_words(row));}\n",
"uint from_halves(vec2 low_and_high){return uint(low_and_high.x)|(uint(low_and_high.y)<< uint(16));}\n",
"float random_for(int id){return float(mix_bits(seed +(uint(id)* 2654435769u))>> uint(8))/ 16777216.0;}\n",
"float random_in(vec2 range,int id){float _0;if(range.x == range.y){_0=range.x;}else{"
"_0=range.x +((range.y - range.x)* random_for(id));}return _0;}\n",
"vec3 random_in_box(vec3 low,vec3 high,int id){if(all(equal(low,high))){return low;"
"}return low +((high - low)* vec3(random_for(id),random_for(id + 1),random_for(id + 2)));}\n",
"vec3 onto_face(vec3 inside,float chooser,float far){"
"vec3 side=mote_source_block[11].xyz - mote_source_block[10].xyz;vec3 areas=side.yzx*side.zxy;vec3 _0;"
"if(far < 0.5){_0=mote_source_block[10].xyz;}else{_0=mote_source_block[11].xyz;}vec3 face=_0;"
"float total=(areas.x + areas.y)+ areas.z;float area=chooser*total;if(total == 0.0){return inside;"
"}if(area < areas.x){return vec3(face.x,inside.yz);}vec3 _1;if(area <(areas.x + areas.y)){"
"_1=vec3(inside.x,face.y,inside.z);}else{_1=vec3(inside.xy,face.z);}return _1;}\n",
"vec2 cos_sin(float turns){float angle=(turns - floor(turns + 0.5))* 6.28318548;return vec2(cos(angle),"
"sin(angle));}\n",
"vec3 random_on_cap(float depth,int id){float down=random_for(id)* depth;"
"return vec3(cos_sin(random_for(id + 1))* sqrt(down*(2.0 - down)),1.0 - down);}\n",
"vec3 random_in_shape(){int shape=int(mote_source_block[7].w);if(shape == 0){return vec3(0.0);"
"}bool surface=mote_source_block[8].w > 0.0;vec3 u=random_in_box(vec3(0.0),vec3(1.0),9);"
"vec3 span=mote_source_block[11].xyz - mote_source_block[10].xyz;if(shape == 7){"
"return mote_source_block[10].xyz +(span*u.x);}if((shape == 1)&&(!surface)){"
"return mote_source_block[10].xyz +(span*u);}vec2 more=vec2(random_for(12),random_for(13));"
"if(shape == 1){return onto_face(mote_source_block[10].xyz +(span*u),more.x,more.y);"
"}float cube_root=max(u.z,max(more.x,more.y));float radius=mote_source_block[9].w;"
"if((shape == 2)||(shape == 3)){float _0;if(surface){_0=radius;}else{_0=radius*cube_root;"
"}return random_on_cap((shape == 2)? 2.0 : 1.0,9)* _0;}if(!surface){"
"radius=sqrt(mix(mote_source_block[10].w*mote_source_block[10].w,radius*radius,u.x));"
"}vec2 around=cos_sin(mix(mote_source_block[12].x,mote_source_block[12].y,u.y))* radius;if(shape == 6){"
"float _1;if(surface){_1=sqrt(u.x);}else{_1=cube_root;}return vec3(around,mote_source_block[11].w)* _1;"
"}return vec3(around,mix(mote_source_block[12].z,mote_source_block[12].w,u.z));}\n",
"vec3 random_velocity(vec3 pos){vec3 velocity=random_in_box(mote_source_block[13].xyz,"
"mote_source_block[14].xyz,14);if(any(notEqual(mote_source_block[18].xy,vec2(0.0)))){vec3 _0;"
"if(mote_source_block[14].w > 0.0){_0=vec3(cos_sin(random_in(vec2(-1.0,1.0)* mote_source_block[15].w,"
"17)),0.0).yzx;}else{_0=random_on_cap(mote_source_block[13].w,17);}vec3 dir=_0;"
"velocity +=((mat3(vec3(mote_source_block[15].xyz),vec3(mote_source_block[16].xyz),"
"vec3(mote_source_block[17].xyz))* dir)* random_in(mote_source_block[18].xy,19));"
"}if(all(equal(mote_source_block[18].zw,vec2(0.0)))){return velocity;}vec3 _1;"
"if(length(pos)< 9.99999972e-10){_1=random_on_cap(2.0,21);}else{_1=mote_normalize(pos);}vec3 outward=_1;"
"return velocity +(outward*random_in(mote_source_block[18].zw,20));}\n",
"vec3 drag_factors(float t){if(mote_source_block[4].w == 0.0){return vec3(1.0,t,(0.5*t)* t);"
"}float x=t*mote_source_block[4].w;float _0;if(x < 40.0){_0=exp(-x);}else{_0=0.0;}float kept=_0;"
"float coast=(1.0 - kept)/ mote_source_block[4].w;if(x >= 0.5){return vec3(kept,coast,"
"(t - coast)/ mote_source_block[4].w);"
"}float rest=1.0 -((x / 5.0)*(1.0 -((x / 6.0)*(1.0 -((x / 7.0)*(1.0 -(x / 8.0)))))));"
"float fall=(t*t)*(0.5 -((x / 6.0)*(1.0 -((x / 4.0)* rest))));return vec3(kept,"
"t -(fall*mote_source_block[4].w),fall);}\n",
"vec3 rotated(vec4 by,vec3 v){vec3 twice=cross(by.xyz,v)* 2.0;return(v +(twice*by.w))+ cross(by.xyz,"
"twice);}\n",
"vec3 unrotated(vec4 by,vec3 v){return rotated(vec4(-by.xyz,by.w),v);}\n",
"bool has_stayed_inside(vec3 pos,vec3 velocity,vec3 accel,vec3 factors){vec3 turning=pos;"
"vec3 now=(pos +(velocity*factors.y))+(accel*factors.z);float _0;for(int i=0;i < 3;i++){"
"if((velocity[i]*accel[i])>= 0.0){continue;}float t=(-velocity[i])/ accel[i];"
"float x=t*mote_source_block[4].w;if(x < 0.00999999978){_0=t*(1.0 -(0.5*x));}else{"
"_0=log(1.0 + x)/ mote_source_block[4].w;}t=_0;turning[i] += dot(vec2(velocity[i],accel[i]),"
"drag_factors(min(t,age)).yz);"
"}vec3 slack=(abs(mote_source_block[4].xyz)+ abs(mote_source_block[5].xyz))* 9.99999997e-07;"
"bool _1=all(greaterThanEqual(min(pos,min(turning,now)),mote_source_block[4].xyz - slack));bool _2;"
"if(_1){_2=all(lessThanEqual(max(pos,max(turning,now)),mote_source_block[5].xyz + slack));}else{_2=_1;"
"}return _2;}\n",
"vec3 wrap_fraction(vec3 rate){uvec3 each=uvec3((fract(rate*64.0)* 16777216.0)+ vec3(0.5));"
"return vec3((each*uvec3(periods))& uvec3(16777215u))/ vec3(16777216.0);}\n",
"vec3 wrapped(vec3 start,vec3 velocity,vec3 accel,vec3 factors){"
"vec3 side=mote_source_block[5].xyz - mote_source_block[4].xyz;vec3 per_side=step(vec3(9.99999996e-13),"
"side)/ max(side,vec3(9.99999996e-13));vec3 moved=(velocity*factors.y)+(accel*factors.z);"
"vec3 past=vec3(0.0);if(periods > 0u){vec3 _0;if(mote_source_block[4].w > 0.0){"
"_0=accel / vec3(mote_source_block[4].w);}else{_0=velocity;}vec3 steady=_0;vec3 _1;"
"if(mote_source_block[4].w > 0.0){_1=(velocity - steady)* factors.y;}else{_1=accel*factors.z;"
"}moved=(steady*recent)+ _1;past=wrap_fraction(unrotated(mote_source_block[3],steady)* per_side)* side;"
"}vec3 local=unrotated(mote_source_block[3],(start - mote_source_block[2].xyz)+ moved)+ past;"
"vec3 wraps=floor((local - mote_source_block[4].xyz)* per_side);vec3 _2=min(wraps,vec3(0.0));"
"bvec3 _3=greaterThan(local,mote_source_block[5].xyz);wraps=vec3(_3.x ? wraps.x : _2.x,"
"_3.y ? wraps.y : _2.y,_3.z ? wraps.z : _2.z);local=clamp(local -(wraps*side),mote_source_block[4].xyz,"
"mote_source_block[5].xyz);return mote_source_block[2].xyz + rotated(mote_source_block[3],local);}\n",
"float ramp_at(vec2 rows,float life){vec4 piece=vec4(0.0,1.0,0.0,1.0);int _0=int(rows.x);for(int row=_0;"
"row < int(rows.y);row++){piece=table_row(row);bool _1=life < piece.w;bool _2;if(_1){"
"_2=piece.x < piece.w;}else{_2=_1;}if(_2){break;}}return piece.y +(piece.z*(clamp(life,piece.x,"
"piece.w)- piece.x));}\n",
"vec2 find_sides(float life,float scale){vec2 sides=vec2(random_in(mote_source_block[20].xy,3),"
"random_in(mote_source_block[20].zw,4))*(random_in(mote_source_block[19].xy,2)* scale);"
"float growth=random_in(mote_source_block[19].zw,25)* scale;float _0;if(mote_source_block[16].w > 0.0){"
"_0=(growth - sides.x)* life;}else{_0=growth*age;}sides=max(sides + vec2(_0),vec2(0.0));"
"return(sides*vec2(ramp_at(mote_source_block[27].zw,life),ramp_at(mote_source_block[28].xy,"
"life)))*(ramp_at(mote_source_block[27].xy,life)* mote_source_block[6].w);}\n",
"float find_turns(float life){float turns=random_in(mote_source_block[21].xy,23);"
"float spin=random_in(mote_source_block[21].zw,24);float _0;if(mote_source_block[17].w > 0.0){"
"_0=mix(turns,spin,life);}else{_0=(turns +(spin*recent))+ wrap_fraction(vec3(spin)).x;}return _0;}\n",
"vec4 random_color(vec4 low,vec4 high,int id){return vec4(random_in_box(low.xyz,high.xyz,id),"
"random_in(vec2(low.w,high.w),id + 3));}\n",
"vec4 find_color(float life){vec4 color=random_color(mote_source_block[22],mote_source_block[23],5);"
"vec4 fade=random_color(mote_source_block[24],mote_source_block[25],26);vec4 _0;"
"if(mote_source_block[38].w > 0.0){_0=mix(color,fade,vec4(life));}else{_0=color +(fade*age);"
"}color=clamp(_0,vec4(0.0),vec4(1.0));color *= vec4(ramp_at(mote_source_block[28].zw,life),"
"ramp_at(mote_source_block[29].xy,life),ramp_at(mote_source_block[29].zw,life),"
"ramp_at(mote_source_block[30].xy,life));return floor((clamp(color*mote_source_block[26],vec4(0.0),"
"vec4(1.0))* 255.0)+ vec4(0.5))/ vec4(255.0);}\n",
"uvec2 find_pose(float life,float turns){float played=clamp((age*mote_source_block[36].z)+(clamp(life,"
"0.0,1.0)* mote_source_block[36].w),0.0,1000000000.0);uint bits=mix_bits(seed ^ 2654435769u);"
"uint frames=uint(mote_source_block[36].y);uint first=uint(mote_source_block[36].x);"
"uint frame=uint(played)+((((bits >> uint(16))* frames)>> uint(16))* uint(mote_source_block[38].z));"
"bool wraps=mote_source_block[37].x > 0.0;uint _0;if(wraps){_0=frame % frames;}else{_0=min(frame,"
"(frames - 1u));}frame=_0;uint _1;if((frame + 1u)< frames){_1=frame + 1u;}else{_1=wraps ? 0u : frame;"
"}uint next=_1;uint fraction=uint(((fract(played)* mote_source_block[37].y)* 255.0)+ 0.5);"
"uvec2 mirror=uvec2(lessThan(vec2(float(bits & 255u),float((bits >> uint(8))& 255u)),"
"mote_source_block[37].zw*256.0));"
"return uvec2((uint((fract(turns)* 65536.0)+ 0.5)& 65535u)|((frame + first)<< uint(16)),"
"(((next + first)|(fraction << uint(16)))|(mirror.x << uint(24)))|(mirror.y << uint(25)));}\n",
"void face_quad(vec3 position,vec3 heading,vec2 sides,float turns){"
"int facing=int(mote_source_block[31].w);vec3 right=mote_source_block[31].xyz;"
"vec3 up=mote_source_block[32].xyz;if(((facing == 1)||(facing == 4))||(facing == 2)){vec3 _0;"
"if(facing == 2){_0=mote_normalize(heading);}else{_0=up;}vec3 along=_0;"
"vec3 look=mote_normalize((position*mote_source_block[33].w)- mote_source_block[33].xyz);"
"vec3 across=cross(look,along);if(length(across)> 9.99999975e-05){"
"right=mote_normalize(across)* mote_source_block[32].w;up=along;}if(facing == 4){up=cross(right,"
"look)* mote_source_block[32].w;"
"}}vec2 dir=cos_sin(mote_source_block[35].x +(turns*(mote_source_block[35].y + mote_source_block[35].z)));"
"if(mote_source_block[35].z > 0.0){record.right=(right*dir.x)+(up*dir.y);"
"record.up=(up*dir.x)-(right*dir.y);}else{record.right=(right*dir.x)+(cross(up,right)* dir.y);"
"record.up=up;}record.right *= sides.x;record.up *= sides.y;vec2 _1;if(facing == 3){"
"_1=vec2(mote_source_block[34].x,mote_source_block[35].w);}else{_1=vec2(0.5);"
"}vec2 by=_1 - mote_source_block[34].xy;record.position +=((record.right*by.x)+(record.up*by.y));"
"if(facing == 3){record.up=cross(up,record.right)* mote_source_block[32].w;}}\n",
"void shift_point(){float clip_w=(mat4(mote_view_block[0],mote_view_block[1],mote_view_block[2],"
"mote_view_block[3])* vec4(record.position,1.0)).w;float side=point_pixels()* max(clip_w,0.0);"
"record.position +=(mat2x3(vec3(mote_view_block[8].xyz),"
"vec3(mote_view_block[9].xyz))*((vec2(0.5)- mote_source_block[34].xy)* side));}\n",
"bool load_record(){int index=(gl_InstanceID*256)+(gl_VertexID >> 2);int batch=find_batch(index);"
"uvec4 head=table_words(batch);vec4 timing=table_row(batch + 1);vec4 at=table_row(batch + 2);"
"vec4 rotation=table_row(batch + 3);vec4 lives=table_row(batch + 4);uint number=uint(index)- head.x;"
"uint id=head.y + number;uint key=from_halves(mote_source_block[38].xy);seed=mix_bits(mix_bits(id)+ key);"
"float rates=timing.y + sqrt(max((timing.y*timing.y)+((2.0*timing.z)* float(number)),0.0));float _0;"
"if(rates > 0.0){_0=(2.0*float(number))/ rates;}else{_0=0.0;}float later=_0;periods=head.z;"
"recent=timing.x - later;age=max((float(periods)* 64.0)+ recent,0.0);lifetime=random_in(lives.xy,1);"
"bool kept=(float((key +(id*2654435769u))>> uint(8))/ 16777216.0)< uintBitsToFloat(head.w);"
"if(uint(index)>= from_halves(mote_draw_block[13].xy)){return false;}bool _1=!kept;bool _2;if(!_1){"
"_2=(lives.x < lives.y)&&(age > lifetime);}else{_2=_1;}if(_2){return false;"
"}vec3 pos=mat3(vec3(mote_source_block[7].xyz),vec3(mote_source_block[8].xyz),"
"vec3(mote_source_block[9].xyz))* random_in_shape();vec3 velocity=random_velocity(pos)* timing.w;"
"vec3 factors=drag_factors(age);vec3 drift=vec3(0.0);int outside=int(mote_source_block[2].w);"
"bool _3=outside == 2;bool _4;if(_3){_4=!has_stayed_inside(pos,velocity,unrotated(rotation,"
"mote_source_block[6].xyz),factors);}else{_4=_3;}if(_4){return false;}float scale=at.w;"
"float life=age / max(lifetime,9.99999972e-10);if(lives.w > 0.0){float along=lives.z +(later*lives.w);"
"at=mix(table_row(batch + 5),at,vec4(along));rotation=normalize(mix(table_row(batch + 6),rotation,"
"vec4(along)));drift=table_row(batch + 7).xyz;}pos=at.xyz +(rotated(rotation,pos)* at.w);"
"velocity=drift +(rotated(rotation,velocity)* at.w);vec3 accel=mote_source_block[6].xyz*scale;"
"vec3 heading=(velocity*factors.x)+(accel*factors.y);vec3 _5;if(outside == 3){_5=wrapped(pos,velocity,"
"accel,factors);}else{_5=(pos +(velocity*factors.y))+(accel*factors.z);}pos=_5;"
"pos=mote_source_block[0].xyz +(rotated(mote_source_block[1],pos)* mote_source_block[0].w);"
"vec2 sides=find_sides(life,scale);"
"sides.y +=((mote_source_block[5].w*length(heading))* mote_source_block[0].w);"
"float turns=find_turns(life);record.position=pos;record.size=sides.x;record.color=find_color(life);"
"if((mote_flags & 32768)!= 0){record.details.x=age;record.lives=vec2(min(life,1.0));record.seed=seed;"
"}if((mote_flags & 4)!= 0){record.pose=find_pose(life,turns);}if(int(style.geometry)== 2){"
"bvec3 _6=bvec3(dot(heading,heading)> 9.99999968e-21);face_quad(pos,rotated(mote_source_block[1],"
"vec3(_6.x ? heading.x : velocity.x,_6.y ? heading.y : velocity.y,_6.z ? heading.z : velocity.z)),sides,"
"turns);}else{shift_point();}float depth=mote_depth_of(record.position);"
"bool _7=depth >= mote_source_block[34].z;bool _8;if(_7){_8=depth < mote_source_block[34].w;}else{_8=_7;"
"}return _8;}\n",
"flat out int mote_flags;flat out vec4 mote_cell;out vec4 mote_extra;flat out vec4 mote_next;"
"flat out vec4 mote_contour;flat out vec4 mote_particle;out vec4 mote_tint;out vec3 mote_position;"
"flat out vec3 mote_grid;out vec3 mote_image;Record record;mote_packed_style style;uint seed;"
"uint periods;float age;float recent;float lifetime;\n",
"layout(location=2)in uint in_style;layout(location=0)in vec4 in_position_size;"
"layout(location=1)in vec4 in_color;layout(location=3)in uvec2 in_pose;"
"layout(location=4)in vec3 in_right;layout(location=5)in vec3 in_up;layout(location=6)in vec4 in_uv;"
"layout(location=7)in vec3 in_tail_right;layout(location=8)in vec4 in_tail_color;flat out int mote_flags;"
"layout(location=9)in vec4 in_details;layout(location=10)in uvec2 in_lives_seed;flat out vec4 mote_cell;"
"out vec4 mote_extra;flat out vec4 mote_next;flat out vec4 mote_contour;flat out vec3 mote_lookup;"
"flat out vec4 mote_particle;out vec4 mote_normal;out vec4 mote_tint;out vec3 mote_position;"
"flat out vec3 mote_grid;flat out vec4 mote_rect;flat out vec4 mote_page;out vec3 mote_image;"
"Record record;mote_packed_style style;\n",
"int find_lights(vec3 center,float radius){int lights=0;for(int i=0;i < int(mote_view_block[7].w);i++){"
"if(distance(mote_view_block[i*2 + 15].xyz,center)<(mote_view_block[i*2 + 15].w + radius)){"
"lights |=(1 << i);}}return lights;}\n",
"void pass_particle(vec4 cell,bool at_tail,vec3 center,float radius){mote_cell=cell;vec2 _0;if(at_tail){"
"_0=vec2(record.lives.y,record.details.w);}else{_0=vec2(record.lives.x,record.details.z);"
"}mote_extra=vec4(1.0,_0,0.0);"
"float next_weight=(style.blend_frames*float((record.pose.y >> uint(16))& 255u))/ 255.0;"
"mote_next=vec4(find_cell(record.pose.y & 65535u).xy - cell.xy,next_weight,style.soft);"
"mote_contour=vec4(style.contour,style.hole,style.contour_slopes);int _1;if(style.lit > 0.0){"
"_1=find_lights(center,radius);}else{_1=0;}mote_lookup=vec3(style.shading,float(_1));"
"mote_particle=vec4(record.details.xy,vec2(float(record.seed & 65535u),"
"float(record.seed >> uint(16)))/ vec2(65536.0));}\n",
"vec3 vertex_light(vec3 normal){float lit=style.lit;bool _0;if(!false){_0=mote_lookup.z > 0.0;}else{"
"_0=false;}bool per_pixel=_0;mote_normal=vec4(normal,per_pixel ? lit : 0.0);lit -= mote_normal.w;"
"if(lit <= 0.0){return vec3(1.0);}vec3 _1;if((mote_flags & 32)!= 0){_1=-mote_view_block[5].xyz;}else{"
"_1=normal;}return mix(vec3(1.0),mote_distant_light(_1),vec3(lit));}\n",
"vec4 shade_vertex(vec3 center,vec3 offset,vec3 normal,vec4 straight){vec3 position=center + offset;"
"vec4 color=straight;float depth=mote_depth_of(position);float shown=1.0;"
"if((int(mote_view_block[4].w)& 4)!= 0){vec3 _0=mote_from_srgb(color.xyz);color.x=_0.x;color.y=_0.y;"
"color.z=_0.z;}if(style.near_fade.y > 0.0){"
"color.w *= clamp((depth - style.near_fade.x)/ max(style.near_fade.y - style.near_fade.x,9.99999997e-07),"
"0.0,1.0);}vec3 _1=vertex_light(normal);vec4 _2=color;vec3 _3=_2.xyz*_1;color.x=_3.x;color.y=_3.y;"
"color.z=_3.z;if((mote_flags & 16)!= 0){shown=fog_transmittance(position,depth);"
"}if((mote_flags & 2)!= 0){color.w *= shown;shown=1.0;"
"}mote_tint=vec4(color.xyz*((color.w*style.brightness)* shown),color.w);"
"float bias=style.depth_bias +(style.depth_bias_share*abs(depth));"
"bool perspective=!((int(mote_view_block[4].w)& 1)!= 0);float _4;if(depth > 0.0){_4=min(bias / depth,"
"0.5);}else{_4=0.0;}float share=_4;"
"vec3 biased=offset +(mote_toward_eye(position)*(perspective ? share : bias));"
"mote_position=center + biased;float _5;if(perspective){_5=share*depth;}else{_5=bias;}vec2 _6=vec2(shown,"
"_5);mote_extra.x=_6.x;mote_extra.w=_6.y;vec4 clip=(mat4(mote_view_block[0],mote_view_block[1],"
"mote_view_block[2],mote_view_block[3])* vec4(center,1.0))+(mat4(mote_view_block[0],mote_view_block[1],"
"mote_view_block[2],mote_view_block[3])* vec4(biased,0.0));vec4 _7;"
"if((style.depth_bias != 0.0)&& perspective){_7=clip / vec4(1.0 - share);}else{_7=clip;}return _7;}\n",
"flat in int mote_flags;flat in vec3 mote_grid;flat in vec4 mote_rect;flat in vec4 mote_page;"
"flat in vec4 mote_contour;in vec4 mote_tint;flat in vec4 mote_next;in vec3 mote_position;"
"in vec4 mote_normal;in vec4 mote_extra;flat in vec3 mote_lookup;in vec3 mote_image;"
"flat in vec4 mote_cell;flat in vec4 mote_particle;layout(location=0)out vec4 mote_result;\n",
"vec4 mote_lit_tint(float depth){vec4 tint=mote_tint;if(mote_normal.w > 0.0){vec3 _0;if(false){"
"_0=mote_normalize(mote_normal.xyz);}else{_0=mote_normal.xyz;}vec3 normal=_0;if((mote_flags & 32)!= 0){"
"normal=-mote_view_block[5].xyz;}vec3 unbiased=mote_position +(mote_ray(depth)* mote_extra.w);"
"vec4 _1=tint;vec3 _2=_1.xyz*mix(vec3(1.0),mote_light_at(unbiased,normal,int(mote_lookup.z)),"
"vec3(mote_normal.w));tint.x=_2.x;tint.y=_2.y;tint.z=_2.z;}return tint;}\n",
"layout(location=2)in uint in_style;layout(location=0)in vec4 in_position_size;"
"layout(location=1)in vec4 in_color;layout(location=3)in uvec2 in_pose;"
"layout(location=4)in vec3 in_right;layout(location=5)in vec3 in_up;layout(location=6)in vec4 in_uv;"
"layout(location=7)in vec3 in_tail_right;layout(location=8)in vec4 in_tail_color;flat out int mote_flags;"
"layout(location=9)in vec4 in_details;layout(location=10)in uvec2 in_lives_seed;flat out vec4 mote_cell;"
"out vec4 mote_extra;flat out vec4 mote_next;flat out vec4 mote_contour;flat out vec3 mote_lookup;"
"flat out vec4 mote_particle;out vec4 mote_normal;out vec4 mote_tint;out vec3 mote_position;"
"flat out vec3 mote_grid;out vec3 mote_image;Record record;mote_packed_style style;\n",
"flat in int mote_flags;flat in vec3 mote_grid;flat in vec4 mote_contour;in vec4 mote_tint;"
"flat in vec4 mote_next;in vec3 mote_position;in vec4 mote_normal;in vec4 mote_extra;"
"flat in vec3 mote_lookup;in vec3 mote_image;flat in vec4 mote_cell;flat in vec4 mote_particle;"
"layout(location=0)out vec4 mote_result;\n",
"flat out int mote_flags;flat out vec4 mote_cell;out vec4 mote_extra;flat out vec4 mote_next;"
"flat out vec4 mote_contour;flat out vec3 mote_lookup;flat out vec4 mote_particle;out vec4 mote_normal;"
"out vec4 mote_tint;out vec3 mote_position;flat out vec3 mote_grid;out vec3 mote_image;Record record;"
"mote_packed_style style;uint seed;uint periods;float age;float recent;float lifetime;\n",
"layout(location=0)in uint in_page;flat out float mote_presence;flat out int mote_flags;"
"flat out vec4 mote_cell;out vec4 mote_extra;flat out vec4 mote_next;flat out vec4 mote_contour;"
"flat out vec3 mote_lookup;out vec4 mote_normal;out vec4 mote_tint;out vec3 mote_position;"
"flat out vec3 mote_grid;out vec3 mote_image;Record record;mote_packed_style style;\n",
"void pass_particle(vec4 cell,bool at_tail,vec3 center,float radius){mote_cell=cell;vec2 _0;if(at_tail){"
"_0=vec2(record.lives.y,record.details.w);}else{_0=vec2(record.lives.x,record.details.z);"
"}mote_extra=vec4(1.0,_0,0.0);"
"float next_weight=(style.blend_frames*float((record.pose.y >> uint(16))& 255u))/ 255.0;"
"mote_next=vec4(find_cell(record.pose.y & 65535u).xy - cell.xy,next_weight,style.soft);"
"mote_contour=vec4(style.contour,style.hole,style.contour_slopes);int _1;if(style.lit > 0.0){"
"_1=find_lights(center,radius);}else{_1=0;}mote_lookup=vec3(style.shading,float(_1));}\n",
"flat in int mote_flags;flat in vec3 mote_grid;flat in vec4 mote_contour;in vec4 mote_tint;"
"flat in vec4 mote_next;in vec3 mote_position;in vec4 mote_normal;in vec4 mote_extra;"
"flat in vec3 mote_lookup;in vec3 mote_image;flat in vec4 mote_cell;flat in float mote_presence;"
"layout(location=0)out vec4 mote_result;\n",
"struct mote_shaded{float opacity;vec4 edge;vec3 factor;vec3 added;vec3 rim;vec3 glow;vec2 displacement;"
"};\n",
"uniform vec4 mote_view_block[47];uniform vec4 mote_draw_block[15];uniform highp sampler2D mote_image0;"
"uniform highp sampler2D mote_image1;uniform highp sampler2D mote_image2;"
"uniform highp sampler2D mote_image3;uniform highp sampler2D mote_scene_depth;"
"uniform highp usampler2D mote_shadings;\n",
"flat in int mote_flags;flat in vec3 mote_grid;flat in vec4 mote_rect;flat in vec4 mote_page;"
"flat in vec4 mote_contour;in vec4 mote_tint;flat in vec4 mote_next;in vec3 mote_position;"
"flat in vec3 mote_lookup;flat in vec4 mote_particle;flat in vec4 mote_cell;in vec4 mote_normal;"
"in vec4 mote_extra;in vec3 mote_image;layout(location=0)out vec4 mote_result;\n",
"vec4 mote_shading_texel(int number){return uintBitsToFloat(texelFetch(mote_shadings,"
"ivec2(mote_lookup.xy)+ ivec2(number,0),0));}\n",
"vec4 mote_curve_at(int first,float t){float at=clamp(t,0.0,1.0)* 32.0;float before=min(floor(at),31.0);"
"return mix(mote_shading_texel(first + int(before)),mote_shading_texel((first + int(before))+ 1),"
"vec4(at - before));}\n",
"vec4 mote_layer_transform(int layer,float slide){int first=layer*6;vec4 still=mote_shading_texel(first);"
"vec4 moving=mote_shading_texel(first + 1);vec2 random=mote_shading_texel(first + 2).xy*mote_particle.zw;"
"vec4 varied=mote_shading_texel(first + 5)* mote_particle.wzwz;return vec4(still.xy + varied.xy,"
"((still.zw +((moving.xy + varied.zw)* mote_particle.x))+(moving.zw*slide))+ random);}\n",
"bvec2 mote_has_bits(int flags,int for_u){return bvec2((flags & for_u)!= 0,(flags &(for_u << 1))!= 0);}\n",
"vec2 mote_wrap(vec2 at,int flags){vec2 _0=clamp(at,vec2(0.0),vec2(1.0));vec2 _1=fract(at);"
"bvec2 _2=mote_has_bits(flags,262144);vec2 repeated=vec2(_2.x ? _1.x : _0.x,_2.y ? _1.y : _0.y);"
"vec2 _3=vec2(1.0)- abs(mod(at,vec2(2.0))- vec2(1.0));bvec2 _4=mote_has_bits(flags,1048576);"
"return vec2(_4.x ? _3.x : repeated.x,_4.y ? _3.y : repeated.y);}\n",
"ivec2 mote_image_size(mote_source source){ivec2 size=ivec2(source.rect.zw);"
"if((source.flags & 8192)!= 0){if(source.page.w == 0.0){size=textureSize(mote_image0,0);"
"}if(source.page.w == 1.0){size=textureSize(mote_image1,0);}if(source.page.w == 2.0){"
"size=textureSize(mote_image2,0);}if(source.page.w == 3.0){size=textureSize(mote_image3,0);}}return size;"
"}\n",
"vec4 mote_sample_levels(mote_source source,vec2 at,vec2 inside,vec2 dx,vec2 dy){"
"ivec2 size=mote_image_size(source);vec2 grid=source.grid.xy;float last=source.grid.z;"
"if((source.flags & 8192)!= 0){last=mote_last_host_level(size,ivec2(grid));}vec2 cell=floor(inside*grid);"
"if(!((source.flags & 8192)!= 0)){cell=clamp(cell,vec2(0.0),grid - vec2(1.0));"
"}float lod=min(mote_find_lod(dx,dy,vec2(size)),last);bool _0;if(true){_0=!((source.flags & 16448)!= 0);"
"}else{_0=true;}bool whole=_0;float _1;if(whole){_1=lod;}else{_1=floor(lod);}float first=_1;"
"int count=(first < lod)? 2 : 1;vec4 sum=vec4(0.0);vec2 _2;for(int i=0;i < count;i++){"
"float level=first + float(i);float weight=1.0 - abs(lod - level);"
"vec2 side=vec2(max((size >> ivec2(int(level))),ivec2(1)));vec2 wanted=at*side;vec4 edges=vec4(cell,"
"cell + vec2(1.0));edges=floor(((((side.xyxy*2.0)* edges)+ grid.xyxy)- vec4(0.5))/(grid.xyxy*2.0));"
"if(whole){_2=wanted;}else{_2=min(max(wanted,edges.xy + vec2(0.5)),edges.zw - vec2(0.5));}vec2 texels=_2;"
"vec2 _3=edges.zw - vec2(0.5);vec2 _4=edges.xy + vec2(0.5);bvec2 _5=greaterThan(wanted,texels);"
"vec2 opposite=vec2(_5.x ? _4.x : _3.x,_5.y ? _4.y : _3.y);vec2 share=min(abs(wanted - texels),"
"vec2(0.5))* vec2(mote_has_bits(source.flags,262144));int across=int(share.x > 0.0);"
"int reads=((share.y > 0.0)? 2 : 1)<< across;for(int read=0;read < reads;read++){"
"bvec2 is_opposite=bvec2((read & across)!= 0,(read >> across)!= 0);vec2 _6=vec2(1.0)- share;"
"vec2 weights=vec2(is_opposite.x ? share.x : _6.x,is_opposite.y ? share.y : _6.y);"
"sum +=(mote_read_texels(source,vec2(is_opposite.x ? opposite.x : texels.x,"
"is_opposite.y ? opposite.y : texels.y),side,level)*((weight*weights.x)* weights.y));}}return sum;}\n",
"vec4 mote_read_layer(int layer,vec2 quad,vec2 dx,vec2 dy,float slide){int first=layer*6;"
"vec2 flags_and_key=mote_shading_texel(first + 2).zw;vec4 page=mote_shading_texel(first + 4);"
"vec4 transform=mote_layer_transform(layer,slide);int flags=int(flags_and_key.x);"
"mote_source source=mote_source(flags,vec3(1.0,1.0,page.w),mote_shading_texel(first + 3),vec4(page.xyz,"
"mote_find_slot(flags_and_key.y)));vec2 at=mote_wrap((quad*transform.xy)+ transform.zw,flags);"
"bool upside_down=(mote_cell.w < 0.0)!=((mote_flags & 2048)!= 0);vec2 _0=vec2(1.0)- at;"
"bvec2 _1=bvec2(mote_cell.z < 0.0,upside_down !=((flags & 2048)!= 0));at=vec2(_1.x ? _0.x : at.x,"
"_1.y ? _0.y : at.y);vec4 texel=mote_sample_levels(source,at,vec2(0.5),dx*transform.xy,dy*transform.xy);"
"float _2;if((flags & 512)!= 0){_2=texel.w;}else{_2=1.0;}return vec4(texel.xyz*_2,texel.w);}\n",
"void mote_add_overlay(inout vec4 texel,inout mote_shaded shaded){vec4 weights=mote_shading_texel(37);"
"if((int(mote_view_block[4].w)& 4)!= 0){float _0=texel.w;"
"vec3 _1=mote_from_srgb(texel.xyz / vec3(max(texel.w,9.99999997e-07)))* _0;texel.x=_1.x;texel.y=_1.y;"
"texel.z=_1.z;}shaded.factor=vec3(weights.x +(weights.y*texel.w))+(texel.xyz*weights.z);"
"shaded.added=texel.xyz*weights.w;}\n",
"void mote_add_rim(inout mote_shaded shaded){vec4 rim=mote_shading_texel(32);"
"vec3 opacity=mote_shading_texel(33).xyz;float facing=abs(dot(mote_normalize(mote_normal.xyz),"
"mote_normalize(mote_toward_eye(mote_position))));float amount=pow(max(1.0 - pow(max(facing,1.0e-30),"
"opacity.z),1.0e-30),rim.w);vec3 tint=mix(mote_shading_texel(35).xyz,mote_shading_texel(36).xyz,"
"vec3(amount));shaded.factor *= tint;shaded.added *= tint;shaded.rim=mix(mote_shading_texel(34).xyz,"
"rim.xyz,vec3(amount));shaded.opacity *= mix(opacity.x,opacity.y,amount);}\n",
"void mote_erode(float height,float amount,vec2 softness_and_edge,bool is_cutoff,"
"inout mote_shaded shaded){float softness=softness_and_edge.x;float edge_width=softness_and_edge.y;"
"float above=(height + edge_width)-(amount*((1.0 + softness)+ edge_width));float _0;if(amount >= 1.0){"
"_0=0.0;}else{_0=clamp(1.0 +(above / max(softness,9.99999997e-07)),0.0,1.0);}shaded.opacity *= _0;"
"if(edge_width <= 0.0){return;}shaded.edge=mote_shading_texel(31);float _1;if(is_cutoff){_1=step(above,"
"edge_width);}else{_1=clamp(1.0 -(above / edge_width),0.0,1.0);}shaded.edge.w *= _1;}\n",
"vec4 mote_apply_shading(vec2 quad,float gap,inout vec2 uv,inout mote_shaded shaded){float _0;"
"if((mote_flags & 131072)!= 0){_0=mote_extra.z;}else{_0=quad.y;}vec2 at=vec2(quad.x,_0);"
"vec2 quad_dx=dFdx(quad);vec2 quad_dy=dFdy(quad);vec2 dx=dFdx(at);vec2 dy=dFdy(at);"
"shaded=mote_shaded(1.0,vec4(0.0),vec3(1.0),vec3(0.0),vec3(0.0),vec3(0.0),vec2(0.0));vec4 head=vec4(0.0);"
"vec4 curves=vec4(0.0);float height=0.0;if((mote_flags & 65536)!= 0){head=mote_shading_texel(30);"
"curves=mote_curve_at(39,mote_extra.y);vec4 transform=mote_layer_transform(0,curves.x);"
"if((int(head.x)& 512)!= 0){vec4 animated=mote_curve_at(105,mote_extra.y);"
"transform=vec4(transform.xy*animated.xy,transform.zw + animated.zw);}at=(at*transform.xy)+ transform.zw;"
"dx *= transform.xy;dy *= transform.xy;int _1=int(head.x)& 30;int _2;int _3;for(int left=_1;left != 0;"
"left &=(left - 1)){if((left & 2)!= 0){_2=1;}else{if((left & 4)!= 0){_3=2;}else{"
"_3=((left & 8)!= 0)? 3 : 4;}_2=_3;}int layer=_2;vec4 value=mote_read_layer(layer,quad,quad_dx,quad_dy,"
"curves.x);if(layer == 1){at +=(((value.xy*2.0)- vec2(value.w))* curves.y);}if(layer == 2){"
"shaded.opacity=value.x;}if(layer == 3){height=value.x;}if(layer == 4){vec4 param=value;"
"mote_shaded param_1=shaded;mote_add_overlay(param,param_1);shaded=param_1;"
"}}}if((mote_flags & 851968)!= 0){at=mote_wrap(at,mote_flags);}uv=mote_cell.xy +(mote_cell.zw*at);"
"vec4 texel=mote_texel_in(uv,mote_cell.xy +(mote_cell.zw*0.5),dx*mote_cell.zw,dy*mote_cell.zw);"
"int features=int(head.x);if((features & 128)!= 0){mote_shaded param_2=shaded;mote_add_rim(param_2);"
"shaded=param_2;}if((features & 8)== 0){height=texel.w;}bool is_cutoff=(features & 256)!= 0;"
"if(is_cutoff){height *=(mote_tint.w*shaded.opacity);}if((features & 32)!= 0){mote_shaded param_3=shaded;"
"mote_erode(height,curves.z,head.yz,is_cutoff,param_3);shaded=param_3;}if(head.w > 0.0){"
"shaded.glow=mote_shading_texel(38).xyz*max(1.0 -(abs(gap)/ head.w),0.0);}float red=texel.x;"
"if((features & 64)!= 0){vec4 ramp=mote_curve_at(72,red);vec3 _4;if((int(mote_view_block[4].w)& 4)!= 0){"
"_4=mote_from_srgb(ramp.xyz);}else{_4=ramp.xyz;}texel=vec4(_4,1.0)*(ramp.w*texel.w);}return texel;}\n",
"vec4 mote_finish_shading(vec4 color,float shown,mote_shaded shaded){float weight=color.w*shown;"
"vec3 rgb=(color.xyz*shaded.factor)+(shaded.added*weight);rgb=max(mix(rgb,shaded.edge.xyz*weight,"
"vec3(shaded.edge.w))+(shaded.rim*weight),vec3(0.0));return vec4(rgb,color.w)* min(shaded.opacity,"
"1.0 / max(color.w,9.99999997e-07));}\n",
"vec4 mote_find_color(){vec2 quad=mote_image.xy;if((mote_flags & 32)!= 0){"
"quad.x=clamp(quad.x / max(mote_image.z,1.0e-30),0.0,1.0);}vec2 uv=mote_cell.xy +(mote_cell.zw*quad);"
"float depth=mote_depth_of(mote_position);float gap=mote_gap(depth);float shown=mote_extra.x;"
"vec4 tint=mote_lit_tint(depth);vec4 particle=vec4(0.0);vec2 param;mote_shaded param_1;"
"vec4 _0=mote_apply_shading(quad,gap,param,param_1);uv=param;mote_shaded shaded=param_1;vec4 texel=_0;"
"particle=mote_particle;MoteFragment param_2=MoteFragment(texel,tint,uv,quad,mote_position,depth,gap,"
"mote_view_block[14].y,particle.x,mote_extra.y,particle.z,particle.y);vec4 color=shade(param_2);"
"color=mote_finish_shading(color,shown,shaded);float _1=color.w;vec4 _2=color;"
"vec3 _3=_2.xyz +(mote_view_block[10].xyz*((1.0 - shown)* _1));color.x=_3.x;color.y=_3.y;color.z=_3.z;"
"if(mote_next.w > 0.0){color *= clamp(gap / mote_next.w,0.0,1.0);}float _4;if(false){_4=color.w;}else{"
"_4=1.0;}vec4 _5=color;vec3 _6=_5.xyz +(shaded.glow*((tint.w*shown)* _4));color.x=_6.x;color.y=_6.y;"
"color.z=_6.z;float _7;if((mote_flags & 1)!= 0){_7=0.0;}else{_7=color.w;}return vec4(color.xyz,_7);}\n",
"float mote_find_slot(float key){float slot=-1.0;for(int i=0;i < 2;i++){"
"slot += dot(vec4(equal(mote_draw_block[i*1 + 10],vec4(key))),vec4(1.0,2.0,3.0,4.0)+ vec4(float(4*i)));"
"}return slot;}\n",
"uniform vec4 mote_view_block[47];uniform vec4 mote_draw_block[15];uniform highp sampler2D mote_image0;"
"uniform highp sampler2D mote_image1;uniform highp sampler2D mote_image2;"
"uniform highp sampler2D mote_image3;uniform highp sampler2D mote_image4;"
"uniform highp sampler2D mote_image5;uniform highp sampler2D mote_image6;"
"uniform highp sampler2D mote_image7;uniform highp sampler2D mote_scene_depth;"
"uniform highp usampler2D mote_shadings;\n",
"ivec2 mote_image_size(mote_source source){ivec2 size=ivec2(source.rect.zw);"
"if((source.flags & 8192)!= 0){if(source.page.w == 0.0){size=textureSize(mote_image0,0);"
"}if(source.page.w == 1.0){size=textureSize(mote_image1,0);}if(source.page.w == 2.0){"
"size=textureSize(mote_image2,0);}if(source.page.w == 3.0){size=textureSize(mote_image3,0);"
"}if(source.page.w == 4.0){size=textureSize(mote_image4,0);}if(source.page.w == 5.0){"
"size=textureSize(mote_image5,0);}if(source.page.w == 6.0){size=textureSize(mote_image6,0);"
"}if(source.page.w == 7.0){size=textureSize(mote_image7,0);}}return size;}\n",
"vec4 mote_read_level(mote_source source,vec2 at,float level){vec4 texel=vec4(1.0);"
"if(source.page.w == 0.0){texel=textureLod(mote_image0,at,level);}if(source.page.w == 1.0){"
"texel=textureLod(mote_image1,at,level);}if(source.page.w == 2.0){texel=textureLod(mote_image2,at,level);"
"}if(source.page.w == 3.0){texel=textureLod(mote_image3,at,level);}if(source.page.w == 4.0){"
"texel=textureLod(mote_image4,at,level);}if(source.page.w == 5.0){texel=textureLod(mote_image5,at,level);"
"}if(source.page.w == 6.0){texel=textureLod(mote_image6,at,level);}if(source.page.w == 7.0){"
"texel=textureLod(mote_image7,at,level);}return texel;}\n",
"vec4 mote_read_host(mote_source source,vec2 at,vec2 dx,vec2 dy){vec4 texel=vec4(1.0);"
"if(source.page.w == 0.0){texel=textureGrad(mote_image0,at,dx,dy);}if(source.page.w == 1.0){"
"texel=textureGrad(mote_image1,at,dx,dy);}if(source.page.w == 2.0){texel=textureGrad(mote_image2,at,dx,"
"dy);}if(source.page.w == 3.0){texel=textureGrad(mote_image3,at,dx,dy);}if(source.page.w == 4.0){"
"texel=textureGrad(mote_image4,at,dx,dy);}if(source.page.w == 5.0){texel=textureGrad(mote_image5,at,dx,"
"dy);}if(source.page.w == 6.0){texel=textureGrad(mote_image6,at,dx,dy);}if(source.page.w == 7.0){"
"texel=textureGrad(mote_image7,at,dx,dy);}return texel;}\n",
"void mote_erode(float height,float amount,vec2 softness_and_edge,bool is_cutoff,"
"inout mote_shaded shaded){float softness=softness_and_edge.x;float edge_width=softness_and_edge.y;"
"float above=(height + edge_width)-(amount*((1.0 + softness)+ edge_width));float _0;if(amount >= 1.0){"
"_0=0.0;}else{_0=clamp(1.0 +(above / max(softness,9.99999997e-07)),0.0,1.0);}shaded.opacity *= _0;"
"if(is_cutoff &&(above > 0.0)){shaded.opacity *= 1000000.0;}if(edge_width <= 0.0){return;"
"}shaded.edge=mote_shading_texel(31);float _1;if(is_cutoff){_1=step(above,edge_width);}else{"
"_1=clamp(1.0 -(above / edge_width),0.0,1.0);}shaded.edge.w *= _1;}\n",
"vec4 mote_find_color(){vec2 quad=mote_image.xy;if((mote_flags & 32)!= 0){"
"quad.x=clamp(quad.x / max(mote_image.z,1.0e-30),0.0,1.0);}vec2 uv=mote_cell.xy +(mote_cell.zw*quad);"
"float depth=mote_depth_of(mote_position);float gap=mote_gap(depth);float shown=mote_extra.x;"
"vec4 tint=mote_lit_tint(depth);vec4 particle=vec4(0.0);vec2 param;mote_shaded param_1;"
"vec4 _0=mote_apply_shading(quad,gap,param,param_1);uv=param;mote_shaded shaded=param_1;vec4 texel=_0;"
"particle=mote_particle;MoteFragment param_2=MoteFragment(texel,tint,uv,quad,mote_position,depth,gap,"
"mote_view_block[14].y,particle.x,mote_extra.y,particle.z,particle.y);vec4 color=shade(param_2);"
"color=mote_finish_shading(color,shown,shaded);float _1=color.w;vec4 _2=color;"
"vec3 _3=_2.xyz +(mote_view_block[10].xyz*((1.0 - shown)* _1));color.x=_3.x;color.y=_3.y;color.z=_3.z;"
"if(mote_next.w > 0.0){color *= clamp(gap / mote_next.w,0.0,1.0);}float _4;if(true){_4=color.w;}else{"
"_4=1.0;}vec4 _5=color;vec3 _6=_5.xyz +(shaded.glow*((tint.w*shown)* _4));color.x=_6.x;color.y=_6.y;"
"color.z=_6.z;float _7;if((mote_flags & 1)!= 0){_7=0.0;}else{_7=color.w;}return vec4(color.xyz,_7);}\n",
"uniform vec4 mote_view_block[47];uniform vec4 mote_draw_block[15];uniform highp sampler2D mote_image0;"
"uniform highp sampler2D mote_image1;uniform highp sampler2D mote_image2;"
"uniform highp sampler2D mote_image3;uniform highp sampler2D mote_scene_depth;"
"uniform highp sampler2D mote_scene_color;uniform highp usampler2D mote_shadings;\n",
"vec4 mote_apply_shading(vec2 quad,float gap,inout vec2 uv,inout mote_shaded shaded){float _0;"
"if((mote_flags & 131072)!= 0){_0=mote_extra.z;}else{_0=quad.y;}vec2 at=vec2(quad.x,_0);"
"vec2 quad_dx=dFdx(quad);vec2 quad_dy=dFdy(quad);vec2 dx=dFdx(at);vec2 dy=dFdy(at);"
"shaded=mote_shaded(1.0,vec4(0.0),vec3(1.0),vec3(0.0),vec3(0.0),vec3(0.0),vec2(0.0));vec4 head=vec4(0.0);"
"vec4 curves=vec4(0.0);float height=0.0;if((mote_flags & 65536)!= 0){head=mote_shading_texel(30);"
"curves=mote_curve_at(39,mote_extra.y);vec4 transform=mote_layer_transform(0,curves.x);"
"if((int(head.x)& 512)!= 0){vec4 animated=mote_curve_at(105,mote_extra.y);"
"transform=vec4(transform.xy*animated.xy,transform.zw + animated.zw);}at=(at*transform.xy)+ transform.zw;"
"dx *= transform.xy;dy *= transform.xy;int _1=int(head.x)& 30;int _2;int _3;for(int left=_1;left != 0;"
"left &=(left - 1)){if((left & 2)!= 0){_2=1;}else{if((left & 4)!= 0){_3=2;}else{"
"_3=((left & 8)!= 0)? 3 : 4;}_2=_3;}int layer=_2;vec4 value=mote_read_layer(layer,quad,quad_dx,quad_dy,"
"curves.x);if(layer == 1){at +=(((value.xy*2.0)- vec2(value.w))* curves.y);}if(layer == 2){"
"shaded.opacity=value.x;}if(layer == 3){height=value.x;}if(layer == 4){vec4 param=value;"
"mote_shaded param_1=shaded;mote_add_overlay(param,param_1);shaded=param_1;"
"}}}if((mote_flags & 851968)!= 0){at=mote_wrap(at,mote_flags);}uv=mote_cell.xy +(mote_cell.zw*at);"
"vec4 texel=mote_texel_in(uv,mote_cell.xy +(mote_cell.zw*0.5),dx*mote_cell.zw,dy*mote_cell.zw);"
"int features=int(head.x);if((features & 128)!= 0){mote_shaded param_2=shaded;mote_add_rim(param_2);"
"shaded=param_2;}if((features & 8)== 0){height=texel.w;}bool is_cutoff=(features & 256)!= 0;"
"if(is_cutoff){height *=(mote_tint.w*shaded.opacity);}if((features & 32)!= 0){mote_shaded param_3=shaded;"
"mote_erode(height,curves.z,head.yz,is_cutoff,param_3);shaded=param_3;}if(head.w > 0.0){"
"shaded.glow=mote_shading_texel(38).xyz*max(1.0 -(abs(gap)/ head.w),0.0);}float red=texel.x;"
"vec2 axes=sign(mote_cell.zw)* vec2(1.0,((mote_flags & 2048)!= 0)? 1.0 :(-1.0));"
"shaded.displacement=((((texel.xy*2.0)/ vec2(max(texel.w,9.99999997e-07)))- vec2(1.0))* axes)* curves.w;"
"texel=vec4(texel.w);if((features & 64)!= 0){vec4 ramp=mote_curve_at(72,red);vec3 _4;"
"if((int(mote_view_block[4].w)& 4)!= 0){_4=mote_from_srgb(ramp.xyz);}else{_4=ramp.xyz;}texel=vec4(_4,"
"1.0)*(ramp.w*texel.w);}return texel;}\n",
"vec4 mote_find_viewport(vec4 clip){vec2 size=vec2(mote_view_block[14].x,mote_view_block[5].w);"
"vec2 ndc=clip.xy / vec2(clip.w);vec2 directions=sign(vec2(dFdx(ndc.x),dFdy(ndc.y)));"
"vec2 first=floor((gl_FragCoord.xy -((vec2(0.5)+((ndc*0.5)* directions))* size))+ vec2(0.5));"
"return clamp(vec4(first,(first + size)- vec2(1.0)),vec4(0.0),vec2(textureSize(mote_scene_color,"
"0)- ivec2(1)).xyxy);}\n",
"bool mote_is_in_front(ivec2 pixel,float depth){if(!((int(mote_view_block[4].w)& 16)!= 0)){return false;"
"}float scene=texelFetch(mote_scene_depth,pixel,0).x;if((int(mote_view_block[4].w)& 64)!= 0){"
"return scene < depth;}bool _0;if((int(mote_view_block[4].w)& 2)!= 0){_0=scene > gl_FragCoord.z;}else{"
"_0=scene < gl_FragCoord.z;}return _0;}\n",
"vec3 mote_read_scene(vec2 at,vec4 viewport,float depth){vec2 first=floor(at - vec2(0.5));"
"vec2 past=(at - vec2(0.5))- first;vec3 sum=vec3(0.0);for(int i=0;i < 4;i++){"
"vec2 corner=vec2(float(i & 1),float(i >> 1));vec2 weights=mix(vec2(1.0)- past,past,corner);"
"ivec2 pixel=ivec2(clamp(first + corner,viewport.xy,viewport.zw));if(mote_is_in_front(pixel,depth)){"
"pixel=ivec2(gl_FragCoord.xy);}sum +=(texelFetch(mote_scene_color,pixel,0).xyz*(weights.x*weights.y));"
"}return sum;}\n",
"vec4 mote_refract(vec4 color,vec2 quad,vec2 displacement,float depth){vec2 dx=dFdx(quad);"
"vec2 dy=dFdy(quad);mat2 axes=mat2(vec2(mote_normalize(vec3(dy.y,-dx.y,0.0)).xy),"
"vec2(mote_normalize(vec3(-dy.x,dx.x,0.0)).xy))* sign((dx.x*dy.y)-(dx.y*dy.x));"
"vec4 clip=mat4(mote_view_block[0],mote_view_block[1],mote_view_block[2],"
"mote_view_block[3])* vec4(mote_position,1.0);vec2 pixel_size=vec2(length(mote_view_block[8].xyz),"
"length(mote_view_block[9].xyz))* clip.w;vec2 shift=((axes*displacement)* color.w)/ pixel_size;"
"vec3 scene=mote_read_scene(gl_FragCoord.xy - shift,mote_find_viewport(clip),depth);"
"float coverage=min(color.w / 0.125,1.0);return vec4(scene*((color.xyz + vec3(coverage))- vec3(color.w)),"
"coverage);}\n",
"vec4 mote_find_color(){vec2 quad=mote_image.xy;if((mote_flags & 32)!= 0){"
"quad.x=clamp(quad.x / max(mote_image.z,1.0e-30),0.0,1.0);}vec2 uv=mote_cell.xy +(mote_cell.zw*quad);"
"float depth=mote_depth_of(mote_position);float gap=mote_gap(depth);float shown=mote_extra.x;"
"vec4 tint=mote_lit_tint(depth);vec4 particle=vec4(0.0);vec2 param;mote_shaded param_1;"
"vec4 _0=mote_apply_shading(quad,gap,param,param_1);uv=param;mote_shaded shaded=param_1;vec4 texel=_0;"
"particle=mote_particle;MoteFragment param_2=MoteFragment(texel,tint,uv,quad,mote_position,depth,gap,"
"mote_view_block[14].y,particle.x,mote_extra.y,particle.z,particle.y);vec4 color=shade(param_2);"
"color=mote_finish_shading(color,shown,shaded);float _1=color.w;vec4 _2=color;"
"vec3 _3=_2.xyz +(mote_view_block[10].xyz*((1.0 - shown)* _1));color.x=_3.x;color.y=_3.y;color.z=_3.z;"
"if(mote_next.w > 0.0){color *= clamp(gap / mote_next.w,0.0,1.0);}color=mote_refract(color,quad,"
"shaded.displacement,depth);float _4;if(false){_4=color.w;}else{_4=1.0;}vec4 _5=color;"
"vec3 _6=_5.xyz +(shaded.glow*((tint.w*shown)* _4));color.x=_6.x;color.y=_6.y;color.z=_6.z;float _7;"
"if((mote_flags & 1)!= 0){_7=0.0;}else{_7=color.w;}return vec4(color.xyz,_7);}\n",
"layout(location=0)in vec4 in_position_size;layout(location=1)in vec4 in_color;"
"layout(location=3)in uvec2 in_pose;layout(location=4)in vec3 in_right;layout(location=5)in vec3 in_up;"
"layout(location=6)in vec4 in_uv;layout(location=7)in vec3 in_tail_right;"
"layout(location=8)in vec4 in_tail_color;flat out int mote_flags;layout(location=9)in vec4 in_details;"
"layout(location=10)in uvec2 in_lives_seed;flat out vec4 mote_cell;out vec4 mote_extra;"
"flat out vec4 mote_next;flat out vec4 mote_contour;flat out vec3 mote_lookup;"
"flat out vec4 mote_particle;out vec4 mote_normal;out vec4 mote_tint;out vec3 mote_position;"
"flat out vec3 mote_grid;flat out vec4 mote_rect;flat out vec4 mote_page;out vec3 mote_image;"
"layout(location=2)in uint in_style;mote_packed_style style;Record record;\n",
"uvec4 table_words(uint number){return texelFetch(mote_table,ivec2(int(number % 1024u),"
"int(number / 1024u)),0);}\n",
"vec3 morphed(uint vertex,float morph,out vec4 color){uint first=vertex*3u;"
"uvec4 start=table_words(first);uvec4 end=table_words(first + 1u);uvec4 shifts=uvec4(0u,8u,16u,24u);"
"color=mix(vec4((uvec4(start.w)>> shifts)& uvec4(255u)),vec4((uvec4(end.w)>> shifts)& uvec4(255u)),"
"vec4(morph))/ vec4(255.0);return mix(uintBitsToFloat(start.xyz),uintBitsToFloat(end.xyz),vec3(morph));}\n",
"vec3 vertex_light(vec3 normal){float lit=style.lit;bool _0;if(!true){_0=mote_lookup.z > 0.0;}else{"
"_0=true;}bool per_pixel=_0;mote_normal=vec4(normal,per_pixel ? lit : 0.0);lit -= mote_normal.w;"
"if(lit <= 0.0){return vec3(1.0);}vec3 _1;if((mote_flags & 32)!= 0){_1=-mote_view_block[5].xyz;}else{"
"_1=normal;}return mix(vec3(1.0),mote_distant_light(_1),vec3(lit));}\n",
"bool place_vertex(){if((mote_flags & 256)!= 0){return false;}int triangles=int(mote_draw_block[14].x);"
"int triangle=gl_VertexID / 3;int corner=gl_VertexID % 3;bool second_pass=triangle >= triangles;"
"uvec3 indices=table_words(uint((int(mote_draw_block[14].y)+ triangle)-(second_pass ? triangles : 0))).xyz;"
"float morph=(float(record.pose.x & 65535u)/ 65535.0)* mote_draw_block[13].w;"
"float morph_step=min(floor(morph),mote_draw_block[13].w - 1.0);morph -= morph_step;"
"indices += uvec3(uint(morph_step)*((uint(mote_draw_block[14].y)/ 3u)/ uint(mote_draw_block[13].w)));"
"vec4 param;vec3 _0=morphed(indices.x,morph,param);vec4 color_a=param;vec3 a=_0;vec4 param_1;"
"vec3 _1=morphed(indices.y,morph,param_1);vec4 color_b=param_1;vec3 b=_1;vec4 param_2;"
"vec3 _2=morphed(indices.z,morph,param_2);vec4 color_c=param_2;vec3 c=_2;"
"mat3 model=mat3(vec3(record.right),vec3(record.up),vec3(record.tail_right));"
"float radius=sqrt((dot(model[0],model[0])+ dot(model[1],model[1]))+ dot(model[2],model[2]));"
"mat3 unit=model*(1.0 / max(radius,1.0e-30));mat3 to_normal=mat3(vec3(cross(unit[1],unit[2])),"
"vec3(cross(unit[2],unit[0])),vec3(cross(unit[0],unit[1])));if(dot(unit[0],to_normal[0])< 0.0){"
"to_normal=mat3(-to_normal[0],-to_normal[1],-to_normal[2]);}bool outside=dot(to_normal*cross(b - a,"
"c - a),mote_toward_eye(record.position +(model*a)))>= 0.0;int _3;if(second_pass){_3=2;}else{"
"_3=int(mote_draw_block[14].w);}int sides=_3;bool _4=sides != 1;bool _5;if(_4){_5=outside !=(sides == 2);"
"}else{_5=_4;}if(_5){return false;}uint _6;if(corner == 0){_6=indices.x;}else{uint _7;if(corner == 1){"
"_7=indices.y;}else{_7=indices.z;}_6=_7;}uvec4 rest=table_words((_6*3u)+ 2u);"
"vec3 normal=mote_normalize(to_normal*((vec3(float(rest.x & 65535u),float(rest.x >> uint(16)),"
"float(rest.y))/ vec3(32767.0))- vec3(1.0)));vec4 _8;if(corner == 0){_8=color_a;}else{"
"bvec4 _9=bvec4(corner == 1);_8=vec4(_9.x ? color_b.x : color_c.x,_9.y ? color_b.y : color_c.y,"
"_9.z ? color_b.z : color_c.z,_9.w ? color_b.w : color_c.w);}vec4 color=record.color*_8;"
"mote_image=vec3(uintBitsToFloat(rest.zw),1.0);vec4 _10=find_cell(record.pose.x >> uint(16));"
"vec3 _11=record.position;pass_particle(_10,false,_11,radius*mote_draw_block[14].z);"
"vec3 _12=record.position;vec3 _13;if(corner == 0){_13=a;}else{bvec3 _14=bvec3(corner == 1);"
"_13=vec3(_14.x ? b.x : c.x,_14.y ? b.y : c.y,_14.z ? b.z : c.z);}vec3 _15;if(outside){_15=normal;}else{"
"_15=-normal;}vec4 _16=shade_vertex(_12,model*_13,_15,color);gl_Position=_16;return true;}\n",
"vec4 mote_lit_tint(float depth){vec4 tint=mote_tint;if(mote_normal.w > 0.0){vec3 _0;if(true){"
"_0=mote_normalize(mote_normal.xyz);}else{_0=mote_normal.xyz;}vec3 normal=_0;if((mote_flags & 32)!= 0){"
"normal=-mote_view_block[5].xyz;}vec3 unbiased=mote_position +(mote_ray(depth)* mote_extra.w);"
"vec4 _1=tint;vec3 _2=_1.xyz*mix(vec3(1.0),mote_light_at(unbiased,normal,int(mote_lookup.z)),"
"vec3(mote_normal.w));tint.x=_2.x;tint.y=_2.y;tint.z=_2.z;}return tint;}\n",
"vec4 mote_texel_in(vec2 at,vec2 inside,vec2 dx,vec2 dy){mote_source source=mote_own_source();bool _0;"
"if(false){_0=mote_contour.x > 0.0;}else{_0=false;}bool is_distance=_0;"
"float sharpen=is_distance ? 0.25 : 1.0;vec4 texel=vec4(0.0);bool by_level=true;if(by_level){"
"texel=vec4(0.0);int frames=(mote_next.z > 0.0)? 2 : 1;float _1;for(int i=0;i < frames;i++){"
"vec2 shift=mote_next.xy*float(i);vec4 frame=mote_sample_levels(source,at + shift,inside + shift,"
"dx*sharpen,dy*sharpen);if(i == 0){_1=1.0 - mote_next.z;}else{_1=mote_next.z;"
"}texel +=(mote_premultiplied(frame)* _1);}}if(is_distance){texel=vec4(mote_coverage(texel.w,dx,dy));"
"}return texel;}\n",
};
/* NOLINTEND(bugprone-suspicious-missing-comma) */

enum { GLSL_STAGES = 50, GLSL_MAX_PIECES = 55 };

/* The pieces of each distinct stage, and then -1. */
static const short glsl_stages[GLSL_STAGES][GLSL_MAX_PIECES + 1] = {
{0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,-1},
{2,3,1,4,16,17,18,19,20,21,22,-1},
{1,4,0,2,3,23,24,7,25,26,9,10,11,12,13,14,15,-1},
{27,2,3,1,4,16,28,29,30,31,32,33,34,35,18,36,20,21,22,-1},
{27,2,3,1,4,37,28,29,30,31,32,38,34,35,18,36,20,21,22,-1},
{1,4,0,2,3,23,24,7,39,26,9,10,11,12,13,14,15,-1},
{27,2,3,1,4,40,28,29,41,18,30,31,32,42,34,35,43,20,21,22,-1},
{2,3,0,1,4,5,44,7,45,46,10,11,12,13,47,48,49,50,51,52,53,54,55,56,57,15,-1},
{27,58,2,3,1,4,59,60,50,61,62,63,64,65,52,66,67,68,31,69,70,71,72,73,74,20,75,76,22,-1},
{2,3,1,4,0,5,77,7,25,26,46,10,11,12,13,47,48,49,50,51,52,53,54,55,56,57,15,-1},
{27,58,2,3,1,4,59,78,50,61,62,63,64,29,30,31,32,33,34,79,52,66,72,80,74,20,75,76,22,-1},
{27,58,2,3,1,4,81,78,50,61,62,63,64,29,30,31,32,38,34,79,52,66,72,80,74,20,75,76,22,-1},
{2,3,1,4,0,5,77,7,39,26,46,10,11,12,13,47,48,49,50,51,52,53,54,55,56,57,15,-1},
{27,58,2,3,1,4,82,78,50,61,62,63,64,29,41,52,66,83,68,31,32,42,34,84,72,85,74,20,75,76,22,-1},
{2,3,1,4,16,17,18,19,20,21,86,-1},
{27,58,2,3,1,4,59,60,50,61,62,63,64,65,52,66,67,68,31,69,70,71,72,73,74,20,75,76,86,-1},
{27,58,2,3,1,4,82,78,50,61,62,63,64,29,41,52,66,83,68,31,32,42,34,84,72,85,74,20,75,76,86,-1},
{2,3,0,1,4,5,87,7,8,46,88,48,47,89,90,91,92,10,11,12,13,49,50,93,52,94,55,56,95,15,-1},
{27,58,2,3,1,4,96,97,50,61,62,63,64,31,98,99,67,68,69,70,71,52,66,100,47,53,101,102,103,20,75,104,86,-1},
{2,3,0,1,4,105,106,107,108,45,109,110,111,47,112,48,113,10,11,12,13,49,50,114,52,53,54,55,56,115,15,-1},
{27,58,2,3,1,4,59,116,50,61,62,63,64,65,52,66,67,68,31,69,70,71,72,117,74,20,75,118,119,120,-1},
{2,3,0,1,4,105,106,121,108,8,109,110,111,47,112,48,89,90,88,122,123,91,92,10,11,12,13,49,50,93,52,94,55,
 56,124,15,-1},
{27,58,2,3,1,4,96,125,50,61,62,63,64,31,98,99,67,68,69,70,71,52,66,100,47,53,101,102,103,20,75,104,119,
 120,-1},
{2,3,0,1,4,126,127,128,108,8,129,130,131,132,109,133,134,135,136,137,138,139,47,140,141,142,143,144,145,
 146,147,148,149,150,151,152,153,11,154,50,155,10,12,13,14,15,-1},
{2,3,0,1,4,126,127,156,108,45,129,130,131,132,109,133,134,135,136,137,138,139,47,140,141,142,143,144,145,
 146,147,148,149,150,151,152,153,11,154,50,155,10,12,13,48,49,51,52,53,54,55,56,57,15,-1},
{27,58,2,3,1,4,59,60,50,61,62,63,64,65,52,66,67,68,31,69,70,71,72,117,74,20,75,76,22,-1},
{27,58,2,3,1,4,59,60,50,61,62,63,64,65,52,66,67,68,31,69,70,71,72,117,74,20,75,76,86,-1},
{2,3,1,4,0,5,157,7,25,26,46,10,11,12,13,47,48,49,50,158,159,52,53,160,55,161,57,15,-1},
{27,58,2,3,1,4,81,162,50,61,62,63,47,53,101,163,29,30,31,32,38,34,79,52,66,72,80,74,20,75,76,22,-1},
{2,3,1,4,0,5,157,7,39,26,46,10,11,12,13,47,48,49,50,158,159,52,53,160,55,161,57,15,-1},
{27,58,2,3,1,4,82,162,50,61,62,63,47,53,101,163,29,41,52,66,83,68,31,32,42,34,84,72,85,74,20,75,76,22,-1},
{2,3,0,1,4,5,164,7,45,46,10,11,12,13,47,48,49,50,158,159,52,53,160,55,161,57,15,-1},
{27,58,2,3,1,4,59,165,50,61,62,63,47,53,101,163,65,52,66,67,68,31,69,70,71,72,73,74,20,75,76,86,-1},
{27,58,2,3,1,4,82,162,50,61,62,63,47,53,101,163,29,41,52,66,83,68,31,32,42,34,84,72,85,74,20,75,76,86,-1},
{2,3,0,1,4,126,127,166,108,45,129,130,131,132,109,133,134,135,136,137,138,139,47,140,141,142,143,144,145,
 146,147,148,149,150,151,152,153,11,154,50,155,10,12,13,48,49,158,159,52,53,160,55,161,57,15,-1},
{27,58,2,3,1,4,59,165,50,61,62,63,47,53,101,163,65,52,66,67,68,31,69,70,71,72,117,74,20,75,76,22,-1},
{27,58,2,3,1,4,59,165,50,61,62,63,47,53,101,163,65,52,66,67,68,31,69,70,71,72,117,74,20,75,76,86,-1},
{2,3,0,1,4,105,106,167,108,45,109,110,111,47,112,48,113,10,11,12,13,49,50,158,168,52,53,160,55,161,115,15,
 -1},
{27,58,2,3,1,4,59,169,50,61,62,63,47,53,101,163,65,52,66,67,68,31,69,70,71,72,117,74,20,75,118,119,120,-1},
{27,58,170,2,3,1,4,171,172,50,61,62,63,47,53,101,163,173,174,175,25,176,177,178,68,31,32,38,34,179,180,52,
 181,29,66,72,80,48,182,183,184,74,20,75,185,186,22,-1},
{2,3,1,4,0,5,157,7,187,26,46,10,11,12,13,47,48,49,50,158,159,52,53,160,55,161,57,15,-1},
{27,58,170,2,3,1,4,188,172,50,61,62,63,47,53,101,163,173,174,175,187,176,177,189,68,31,32,190,34,179,180,
 52,181,29,191,66,72,85,48,182,183,184,74,20,75,185,186,22,-1},
{27,58,170,2,3,1,4,171,172,50,61,62,63,47,53,101,163,173,174,175,25,176,177,178,68,31,32,38,34,179,180,52,
 181,29,66,72,80,48,182,192,184,74,20,75,185,193,86,-1},
{27,58,170,2,3,1,4,194,172,50,61,62,63,47,53,101,163,173,174,175,25,176,177,178,68,31,32,38,34,179,180,52,
 181,29,66,72,80,48,182,183,195,74,20,75,185,196,197,198,199,200,22,-1},
{2,3,1,4,0,5,201,108,25,26,46,202,203,48,47,10,158,159,50,52,53,204,55,161,205,15,-1},
{27,58,2,3,1,4,59,162,50,61,62,63,47,53,101,206,29,30,31,32,33,34,79,52,66,72,207,74,20,75,76,22,-1},
{27,58,2,3,1,4,59,162,50,61,62,63,47,53,101,206,29,30,31,32,33,34,79,52,66,72,207,74,20,75,76,86,-1},
{27,58,170,2,3,1,4,171,172,50,61,62,63,47,53,101,206,173,174,175,25,176,177,178,68,31,32,38,34,179,180,52,
 181,29,66,72,207,48,182,183,184,74,20,75,185,186,22,-1},
{27,58,170,2,3,1,4,171,172,50,61,62,63,47,53,101,206,173,174,175,25,176,177,178,68,31,32,38,34,179,180,52,
 181,29,66,72,207,48,182,192,184,74,20,75,185,193,86,-1},
{27,58,170,2,3,1,4,194,172,50,61,62,63,47,53,101,206,173,174,175,25,176,177,178,68,31,32,38,34,179,180,52,
 181,29,66,72,207,48,182,183,195,74,20,75,185,196,197,198,199,200,22,-1},
};

/* The vertex and the fragment stage of each mote_shader. */
static const unsigned char glsl_programs[][2] = {
{0, 1}, /* simple */
{2, 3}, /* simple_page */
{2, 4}, /* simple_4 */
{5, 6}, /* simple_12 */
{7, 8}, /* full */
{9, 10}, /* full_page */
{9, 11}, /* full_4 */
{12, 13}, /* full_12 */
{0, 14}, /* simple_cutout */
{7, 15}, /* full_cutout */
{12, 16}, /* full_cutout_12 */
{17, 18}, /* impostor */
{19, 20}, /* field */
{21, 22}, /* field_impostor */
{23, 1}, /* swarm_simple */
{24, 25}, /* swarm_full */
{23, 14}, /* swarm_simple_cutout */
{24, 26}, /* swarm_full_cutout */
{27, 28}, /* lights_4 */
{29, 30}, /* lights_12 */
{31, 32}, /* lights_cutout */
{29, 33}, /* lights_cutout_12 */
{34, 35}, /* swarm_lights */
{34, 36}, /* swarm_lights_cutout */
{37, 38}, /* field_lights */
{27, 39}, /* shading_4 */
{40, 41}, /* shading_8 */
{27, 42}, /* shading_cutout */
{27, 43}, /* distort */
{44, 45}, /* mesh */
{44, 46}, /* mesh_cutout */
{44, 47}, /* mesh_shading */
{44, 48}, /* mesh_shading_cutout */
{44, 49}, /* mesh_distort */
};
